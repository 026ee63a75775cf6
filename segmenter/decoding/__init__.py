"""From scores to boundaries. It knows nothing of how the scores were made."""

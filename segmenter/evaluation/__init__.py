"""Metrics, baselines and cross-validation. Never imported when serving."""

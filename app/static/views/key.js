// Asking for the API key.

import { Problem } from "../service/messages.js";
import { byId } from "./dom.js";

const [dialog, field] = [byId("key-dialog"), byId("key")];

// Mail and chat programs add curly quotes and invisible characters to what is copied from them.
const cleaned = (key) => key.replace(/[\p{Cc}\p{Cf}]/gu, "").replace(/^[\s“”‘’„«»]+|[\s“”‘’„«»]+$/g, "");

export async function askForKey({ wasRefused }) {
  byId("key-refused").hidden = !wasRefused;
  field.value = dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "use") throw new Problem("This server needs an API key.", { passing: true });
  return cleaned(field.value);
}

// Copying text, which browsers allow in different ways.

/**
 * Must be called during the click, though the text may come later: Safari refuses a later call.
 * False if the browser would not copy it.
 */
export async function copy(text: Promise<Blob>): Promise<boolean> {
  const plain = text.then((blob) => blob.slice(0, blob.size, "text/plain"));
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": plain })]);
    return true;
  } catch {
    // A page from a plain-http host has no `navigator.clipboard`.
    return copyByCommand(await (await plain).text());
  }
}

function copyByCommand(text: string): boolean {
  let isCopied = false;
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  };
  addEventListener("copy", fill);
  document.execCommand("copy");
  removeEventListener("copy", fill);
  return isCopied;
}

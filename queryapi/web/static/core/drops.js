// Photos that are searched with, and are not in the library.

/** @typedef {{key: string, name: string, bytes: Blob}} Drop */

/**
 * Where drops wait. The page has one that outlives a reload.
 * @typedef {object} Shelf
 * @property {(key: string) => Promise<Drop | undefined> | Drop | undefined} get
 * @property {(key: string, drop: Drop) => unknown} set
 */

/** A drop travels with every search, so a larger file is shrunk first. */
const LARGEST_FILE = 1 << 20;
const SHRUNK_SIDE = 1280;

/**
 * @param {File} file
 * @returns {Promise<Drop>} Its key sorts by age.
 */
export async function makeDrop(file) {
  const key = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  // A file that the browser cannot decode, such as a TIFF, is the server's to read.
  const shrunk = file.size > LARGEST_FILE ? await shrink(file).catch(() => null) : null;
  // The copy has no type, so that its URL cannot be opened as a page, and outlives the file.
  return { key, name: file.name, bytes: shrunk ?? new Blob([await file.arrayBuffer()]) };
}

/** @param {File} file */
async function shrink(file) {
  const photo = await createImageBitmap(file);
  const scale = Math.min(1, SHRUNK_SIDE / Math.max(photo.width, photo.height));
  const canvas = new OffscreenCanvas(Math.ceil(photo.width * scale), Math.ceil(photo.height * scale));
  const context = canvas.getContext("2d");
  if (!context) return null;
  context.imageSmoothingQuality = "high";
  context.drawImage(photo, 0, 0, canvas.width, canvas.height);
  photo.close();
  // Other formats may have transparent pixels, which belong to no region.
  return canvas.convertToBlob({ type: file.type === "image/jpeg" ? "image/jpeg" : "image/png", quality: 0.95 });
}

/**
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
export function base64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });
}

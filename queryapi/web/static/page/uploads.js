import { assetPath, Problem } from "../core/api.js";

/** @import { Session } from "../core/session.js" */

/** @typedef {{id: string, file: File, replace?: boolean, rename?: boolean, problem?: Problem}} Upload */

/** Added photos are kept apart by their ids from those of the source. */
export const UPLOADS = "uploads/";

const AT_ONCE = 2;
const LARGEST_FILE = 96 << 20;
const MOST_ATTEMPTS = 100;

/** Sends photos to the library, a few at a time. It never replaces one unasked. */
export class Uploads {
  /** @type {Upload[]} */
  refused = [];
  /** Of the files that were chosen since the queue was last empty. */
  sent = 0;
  total = 0;
  /** @type {Upload[]} */
  #queue = [];
  #senders = 0;

  /**
   * @param {Session} session
   * @param {(sent: number, refused: number) => void} ondone
   */
  constructor(session, ondone) {
    this.session = session;
    this.ondone = ondone;
    addEventListener("beforeunload", (event) => this.busy && event.preventDefault());
  }

  get busy() {
    return this.#senders > 0;
  }

  /** @param {File[]} files */
  addFiles(files) {
    this.add(files.map((file) => ({ id: UPLOADS + file.name, file })));
  }

  /**
   * Adds what was dropped, folders and all.
   * @param {DataTransfer} transfer
   */
  async addDrop(transfer) {
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return this.addFiles([...transfer.files]);
    try {
      this.add((await Promise.all(entries.map(filesUnder))).flat());
    } catch (error) {
      this.session.fail("Cannot read the folder.", error);
    }
  }

  /** @param {Upload[]} uploads */
  add(uploads) {
    if (uploads.length === 0) return this.session.say("There are no files to add.", true);
    if (!this.busy) [this.sent, this.total] = [0, 0];
    this.dismiss(uploads);
    this.total += uploads.length;
    this.#queue = this.#queue.concat(uploads);
    while (this.#senders < AT_ONCE && this.#queue.length) this.#drain();
  }

  /** @param {Upload[]} uploads */
  dismiss(uploads) {
    const ids = new Set(uploads.map(({ id }) => id));
    this.refused = this.refused.filter(({ id }) => !ids.has(id));
    this.session.redraw();
  }

  async #drain() {
    this.#senders++;
    for (let upload = this.#queue.shift(); upload; upload = this.#queue.shift()) {
      try {
        await this.#send(upload);
        this.sent++;
      } catch (problem) {
        this.refused.push({ ...upload, problem: /** @type {Problem} */ (problem) });
      }
      this.session.redraw();
    }
    if (--this.#senders === 0) this.ondone(this.sent, this.total - this.sent);
  }

  /** @param {Upload} upload */
  async #send({ id, file, replace, rename }) {
    if (file.size === 0) throw new Problem("the file is empty", 422);
    if (file.size > LARGEST_FILE) throw new Problem(`a photo may have at most ${LARGEST_FILE >> 20} MiB`, 413);
    const headers = replace ? undefined : { "If-None-Match": "*" };
    for (let attempt = 1, copy = 2; ; attempt++) {
      const name = rename ? id.replace(/(\.[^./]*)?$/, ` (${copy})$1`) : id;
      try {
        return await this.session.api.send(`${assetPath(name)}/image`, { method: "PUT", bytes: file, headers });
      } catch (error) {
        const { status } = /** @type {Problem} */ (error);
        if (attempt === MOST_ATTEMPTS) throw error;
        if (status === 412 && rename) copy++;
        else if (status !== 429) throw error; // the server has made it wait already
      }
    }
  }
}

/**
 * Leaves out hidden files, such as .DS_Store.
 * @param {FileSystemEntry} entry
 * @returns {Promise<Upload[]>}
 */
async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ id: UPLOADS + entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is read a hundred entries at a time. */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

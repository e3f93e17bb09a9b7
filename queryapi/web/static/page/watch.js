/** @import { Problem } from "../core/api.js" */
/** @import { Session } from "../core/session.js" */
/** @import { Status } from "../core/types.js" */

/** Milliseconds between looks at the status. */
const BUSY_PAUSE = 1000;
const IDLE_PAUSE = 4000;

/** While a library is this small, it grows before the reader's eyes. */
const FIRST_SCREENS = 100;

/** Follows the server's status, and keeps the lists up with the library without moving photos from under the pointer. */
export class Watch {
  /** @type {Status | undefined} */
  status;
  /** @type {Problem | undefined} Why the last look failed. */
  error;
  /** @type {Status | undefined} The library as the lists on screen have it. */
  #shown;
  #timer = 0;
  #looks = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    document.addEventListener("visibilitychange", () => this.look());
  }

  /** Assets that are still to be analysed. */
  get waiting() {
    return (this.status?.pending ?? 0) + (this.status?.reindexing ?? 0);
  }

  get busy() {
    return this.waiting > 0 || Boolean(this.status?.scanning);
  }

  /** The lists on screen are behind the library. */
  get behind() {
    return stamp(this.status) !== stamp(this.#shown);
  }

  catchUp() {
    this.#shown = this.status;
    this.session.refresh();
  }

  forget() {
    this.status = undefined;
    this.#shown = undefined;
  }

  async look() {
    clearTimeout(this.#timer);
    if (document.hidden && this.status) return;
    const look = ++this.#looks;
    const outcome = await this.session.api.json("status").catch((error) => error);
    if (look !== this.#looks) return;
    if (outcome instanceof Error) this.error = /** @type {Problem} */ (outcome);
    else this.#take(outcome);
    this.session.redraw();
    if (this.error?.status !== 401)
      this.#timer = setTimeout(() => this.look(), this.busy || this.error ? BUSY_PAUSE : IDLE_PAUSE);
  }

  /** @param {Status} status */
  #take(status) {
    const { session } = this;
    if (this.error) session.retry();
    const changed = this.status && stamp(status) !== stamp(this.status);
    this.error = undefined;
    this.status = status;
    this.#shown ??= status;
    if (changed) session.refreshUnseen();
    const { query, view } = session.state;
    const nothingToDisturb = view === "indexing" || this.#shown.indexed === 0;
    const browsing = !query && (!this.busy || this.#shown.indexed < FIRST_SCREENS);
    if (this.behind && (nothingToDisturb || browsing)) this.catchUp();
  }
}

/** @param {Status | undefined} status */
function stamp(status) {
  return String(
    status && [status.indexed, status.failed, status.skipped, status.flagged, status.pending, status.last_event],
  );
}

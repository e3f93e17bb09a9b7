// The JSON of the REST API, as far as the page reads it.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Box Left, top, right, bottom. */
/** @typedef {Point[][]} Outline */

/**
 * @typedef {object} Region
 * @property {number} id
 * @property {string} kind
 * @property {string} color_name
 * @property {string} hex
 * @property {string} concept
 * @property {number} confidence
 * @property {Point} centroid
 * @property {[number, number, number]} scatter
 * @property {number} area
 * @property {Box} box
 * @property {Outline} outline
 */

/**
 * @typedef {object} Figure
 * @property {boolean} flagged
 * @property {number} score
 * @property {number} skin
 * @property {{part: string, from: Point, to: Point}[] | null} segments
 */

/**
 * @typedef {object} Analysis
 * @property {number} width
 * @property {number} height
 * @property {Region[]} blobs
 * @property {Region[] | null} regions
 * @property {{name: string, hex: string, share: number}[] | null} palette
 * @property {string[] | null} tags
 * @property {unknown[] | null} [patterns]
 * @property {Figure} figure
 * @property {Labels} [labels]
 * @property {number} [generation]
 * @property {string} [origin]
 */

/** @typedef {Record<string, string[]>} Labels */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} [state]
 * @property {string} [reason]
 * @property {number} [generation]
 * @property {number} [width]
 * @property {number} [height]
 * @property {boolean} [flagged]
 * @property {string} [origin]
 * @property {Labels} [labels]
 */

/**
 * @typedef {object} Status
 * @property {number} pending
 * @property {number} indexed
 * @property {number} failed
 * @property {number} skipped
 * @property {number} total
 * @property {number} [flagged]
 * @property {number} [reindexing]
 * @property {string} [last_event]
 * @property {boolean} scanning
 * @property {number} [seconds_left]
 * @property {{problem?: string}} [scan]
 */

/**
 * A photo: an asset, or one that was dropped on the page. Until a request is
 * sent, image holds the key of a drop and not its bytes.
 * @typedef {{asset?: string, image?: string}} Source
 */

/**
 * The fields of every kind of leaf term.
 * @typedef {object} Fields
 * @property {string} [asset]
 * @property {string} [image]
 * @property {number} [blob]
 * @property {Point} [point]
 * @property {Box} [box]
 * @property {Record<string, number>} [weights]
 * @property {string} [features]
 * @property {boolean} [literal]
 * @property {string[]} [toward]
 * @property {string[]} [away]
 * @property {string} [color]
 * @property {string} [texture]
 * @property {Point} [at]
 * @property {number | string} [size]
 * @property {number} [count]
 * @property {string} [orientation]
 * @property {number} [level]
 * @property {string} [class]
 * @property {number} [share]
 * @property {string} [name]
 * @property {number} [version]
 */

/** @typedef {{blob?: number, share: number, box: Box, outline?: Outline}} MatchedRegion */

/**
 * @typedef {object} Match
 * @property {string} term
 * @property {number} score
 * @property {boolean} [negated]
 * @property {MatchedRegion[] | null} regions
 * @property {Record<string, number>} [features]
 */

/** @typedef {{asset: string, score: number, width?: number, height?: number, flagged?: boolean, matches: Match[]}} Result */

/** @typedef {{name: string, built_in: boolean, version?: number, models?: Model[]}} Concept */
/** @typedef {{version: number, stale: boolean, validation: {folds: number, recall: number, false_alarms: number}}} Model */
/** @typedef {{id: string, asset: string, negative: boolean, state: string, box: Box, outline?: Outline}} Example */

export {};

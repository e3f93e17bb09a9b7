/** Longer bodies go through standard input, as Linux limits one argument to 128 KiB. */
const LONGEST_ARGUMENT = 20_000;

/** @param {string} text */
function quote(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * A POSIX shell command that posts body. It names a variable for the key, so that it is safe to pass on.
 * @param {string} url
 * @param {object} body
 * @param {boolean} needsKey
 */
export function curl(url, body, needsKey) {
  const json = JSON.stringify(body);
  return [
    `curl ${quote(url)}`,
    ...(needsKey ? ['-H "Authorization: Bearer $BLOBWORLD_API_KEY"'] : []),
    "-H 'Content-Type: application/json'",
    json.length > LONGEST_ARGUMENT ? `--data-binary @- <<'JSON'\n${json}\nJSON\n` : `-d ${quote(json)}`,
  ].join(" \\\n  ");
}

/** The API's 13 colour names, each with a typical colour. */
export const COLORS = {
  red: "#c81e1e",
  orange: "#eb7d1e",
  yellow: "#ebcd28",
  green: "#4b7d2d",
  "blue-green": "#239696",
  "light blue": "#91beeb",
  blue: "#284baf",
  purple: "#7d37a0",
  pink: "#eb82af",
  brown: "#734b2d",
  white: "#f0f0f0",
  gray: "#808080",
  black: "#0f0f0f",
};

/**
 * A colour of the API as #rrggbb.
 * @param {string | undefined} color
 */
export function hex(color = "") {
  if (Object.hasOwn(COLORS, color)) return COLORS[/** @type {keyof typeof COLORS} */ (color)];
  if (/^#[\da-f]{3}$/i.test(color)) return color.replace(/\w/g, "$&$&");
  return /^#[\da-f]{6}$/i.test(color) ? color : COLORS.gray;
}

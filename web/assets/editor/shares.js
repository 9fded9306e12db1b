// How much a run of games says of a seat's chances.

/** For 19 times in 20. */
const Z = 1.96;

/**
 * The percentages between which the true share most likely lies: Wilson's interval, which holds for few games too.
 * @param {number} wins
 * @param {number} games
 * @returns {[number, number]}
 */
export function likelyRange(wins, games) {
  const middle = (wins + Z ** 2 / 2) / (games + Z ** 2);
  const spread = (Z * Math.sqrt((wins * (games - wins)) / games + Z ** 2 / 4)) / (games + Z ** 2);
  return [Math.max(0, Math.round(100 * (middle - spread))), Math.round(100 * (middle + spread))];
}

/**
 * @param {[string, number][]} seats Each one's name and wins.
 * @param {number} games
 */
export function verdict(seats, games) {
  const even = (100 * seats.reduce((all, [, wins]) => all + wins, 0)) / games / seats.length;
  if (even === 0) return "Nobody has won a game.";
  const remarks = seats.flatMap(([name, wins]) => {
    const [least, most] = likelyRange(wins, games);
    if (least > even) return [`${name} seems to have the advantage.`];
    return most < even ? [`${name} seems to be worse off.`] : [];
  });
  return remarks.join(" ") || "These games show no seat to be better off than another.";
}

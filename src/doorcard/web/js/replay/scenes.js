/** @import { HandState, PlayerState, Scene, SeatInHand } from "../protocol.d.ts" */

const RESULT = 8;

/**
 * Fills in what the server leaves out of each scene: the players and seats that have not changed
 * since the scene before, and the story so far.
 * @param {Scene[]} sent
 */
export function wholeScenes(sent) {
  const story = sent.at(-1)?.hand?.story ?? [];
  const moveLines = story.flatMap(({ kind, street }, line) =>
    kind === "move" && street !== RESULT ? [line] : [],
  );
  /** @type {PlayerState[]} */
  const players = [];
  /** @type {SeatInHand[]} */
  const seats = [];
  const filled = sent.map((scene) => {
    const hand = /** @type {HandState} */ (scene.hand);
    for (const player of scene.players) players[player.seat ?? 0] = player;
    for (const seat of hand.seats) seats[seat.seat] = seat;
    return { ...scene, players: [...players], hand: { ...hand, seats: [...seats] } };
  });

  /** @param {number} number @returns {Scene} */
  function get(number) {
    const { hand, ...scene } = filled[number];
    const soFar = story
      .slice(0, moveLines[number])
      .filter((line) => hand.over || line.street <= hand.street);
    return { ...scene, hand: { ...hand, story: soFar } };
  }
  return { length: sent.length, get };
}

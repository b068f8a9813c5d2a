// At a club's table, the summary is of one night, and a host's value for a chip is kept.

/** @import { NightHeading, TableNights } from "../protocol.d.ts" */
import { ask } from "../api.js";
import { editNight } from "../clubs/night.js";
import { clubId } from "../clubs/parts.js";
import { day } from "../dates.js";
import { button, h } from "../dom.js";
import { tableId } from "../table/table-id.js";

/**
 * Puts the latest night in ``asked``, unless it names one already.
 * @param {URLSearchParams} asked
 */
export async function chooseNight(asked) {
  /** @type {TableNights | undefined} */
  const found = clubId && (await ask(`/tables/${tableId}/nights`));
  const nights = found?.nights ?? [];
  const night =
    nights.find((each) => String(each.first_hand) === asked.get("first_hand")) ?? nights.at(-1);
  if (!night) return {};
  asked.set("first_hand", String(night.first_hand));
  const label = night.terms.chip_value ? "Change the chip's value" : "Give a chip a value";
  return {
    otherNights: nights.length > 1 && otherNights(nights.filter((each) => each !== night)),
    editButton:
      found?.can_edit &&
      h(
        "div",
        {},
        button(label, () => editNight(night)),
      ),
  };
}

/** @param {NightHeading[]} nights */
function otherNights(nights) {
  const links = nights.flatMap(({ first_hand, started }, place) => [
    place > 0 && " · ",
    h("a", { href: `?first_hand=${first_hand}` }, day(started)),
  ]);
  return h("p", {}, "Other nights at this table: ", ...links);
}

// A skill's cells as parts that menus can set, and what the vocabulary allows in each.

import { draft } from "./draft.js";
import { vocabulary } from "./page.js";

const { counts, effects, prefixes } = vocabulary;

/** `lead:held:beef` has the parts `whose`, `measure` and `of`. */
export function readCount(text) {
  const parts = text.split(":");
  const whose = parts.length > 1 && Object.hasOwn(prefixes, parts[0]) ? parts.shift() : "";
  return { whose, measure: parts[0], of: parts.slice(1).join(":") };
}

export const writeCount = ({ whose, measure, of }) => [whose, measure, of].filter(Boolean).join(":");

export function readConditions(text) {
  return text.split(/\s+/).filter(Boolean).map((part) => {
    const [, count = part, sign = "", number = ""] = part.match(/^(.+?)(>=|<=|=)(.*)$/) ?? [];
    return { ...readCount(count), sign, number };
  });
}

export const writeConditions = (conditions) => conditions.map((it) => writeCount(it) + it.sign + it.number).join(" ");

export function readPer(text) {
  const [count, divisor = ""] = text.split("/");
  return { ...readCount(count), divisor };
}

export const writePer = (per) => (per.measure ? writeCount(per) + (per.divisor && `/${per.divisor}`) : "");

/** A count of this measure, with as much of the old one as still applies. */
export function withMeasure(count, measure) {
  const term = counts[measure];
  const usual = { cards: "main", area: "main" }[term?.of] ?? "";
  return { ...count, measure, whose: term?.takesPrefix ? count.whose : "", of: term?.of === counts[count.measure]?.of ? count.of : usual };
}

export const momentOf = (skill) => skill.skill_when || effects[skill.effect]?.moments[0];
export const countsAt = (moment) => Object.keys(counts).filter((measure) => counts[measure].moments.includes(moment));

/** A card's skills on use make one move, and the first of them has its conditions and limit. */
export const isLaterUse = (skill, earlier) => momentOf(skill) === "use" && earlier.some((it) => momentOf(it) === "use");

export function targetsOf(term) {
  return { area: vocabulary.bonusAreas, suit: draft.groups.suits, rivals: [["", ""], ["rivals", prefixes.rivals.title]] }[term.target] ?? [];
}

/** The skill without what its effect and its moment do not allow, and with what they need. */
export function fitted(skill, earlier) {
  const term = effects[skill.effect];
  if (!term) return skill;
  const when = !term.isShort && term.moments.includes(skill.skill_when) ? skill.skill_when : "";
  const moment = when || term.moments[0];
  const isPlain = term.isShort || isLaterUse({ ...skill, skill_when: when }, earlier);
  const isCounted = ({ measure }) => countsAt(moment).includes(measure);
  const per = term.takesPer && isCounted(readPer(skill.skill_per)) ? skill.skill_per : "";
  const targets = targetsOf(term).map(([word]) => word);
  const isLimited = !isPlain && moment !== "always" && (skill.skill_limit === "once") === (moment === "judging");
  return {
    effect: skill.effect,
    target: targets.includes(skill.target) ? skill.target : (targets[0] ?? ""),
    amount: fittedAmount(skill.amount, term, per),
    skill_when: when,
    skill_if: isPlain ? "" : writeConditions(readConditions(skill.skill_if).filter(isCounted)),
    skill_per: per,
    skill_limit: isLimited ? skill.skill_limit : "",
  };
}

function fittedAmount(amount, { amounts, takesLadder }, per) {
  if (!amounts) return "";
  if (takesLadder && per && amount) return amount;
  return String(Math.max(amounts[0], Math.min(parseInt(amount, 10) || 1, amounts[1])));
}

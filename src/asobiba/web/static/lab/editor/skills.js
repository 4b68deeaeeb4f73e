// The open card's skills, as menus that offer only what is allowed, each read back as a sentence.

import { cards, cellName, change, draft, faultsOf, recorded, skillRows, states } from "./draft.js";
import { byId, make, onTyped, say, setText, vocabulary, words } from "./page.js";
import * as cells from "./skill_cells.js";

export const FIRST_SKILL = { effect: "points", amount: "2" };

const { counts, effects, moments, most, prefixes, skillColumns } = vocabulary;
const SIGNS = [[">=", "≥"], ["<=", "≤"], ["=", "="]];
const COMPARED = [-12, 30];

const holder = byId("skills");
let key;
let drawn;

const skillAt = (row) => Object.fromEntries(skillColumns.map((column) => [column, recorded(key, cellName(row, column))]));
const numbers = ([low, high]) => Array.from({ length: high - low + 1 }, (_, at) => [`${low + at}`, `${low + at}`]);
const titled = (terms, names = Object.keys(terms)) => names.map((name) => [name, terms[name].title, terms[name].help]);
const takesLadder = (skill) => effects[skill.effect]?.takesLadder && skill.skill_per;

export const controlOf = (name) => holder.querySelector(`[data-cell="${name}"] :is(select, input, button)`) ?? byId("add-skill");

export function draw(open) {
  key = open;
  const rows = skillRows(key);
  const skills = rows.map(skillAt);
  // A ladder is typed, so its field must outlast its changes.
  const shape = JSON.stringify([key, rows, skills.map((it) => (takesLadder(it) ? { ...it, amount: "" } : it)), draft.groups]);
  if (shape !== drawn) {
    const focused = holder.contains(document.activeElement) && document.activeElement.id;
    holder.replaceChildren(...rows.map((row, at) => skillBox(row, at + 1, skills[at], skills.slice(0, at))));
    if (focused) (byId(focused) ?? byId("add-skill")).focus();
    drawn = shape;
  }
  for (const line of holder.querySelectorAll("[data-cell]")) {
    const [name, ladder] = [line.dataset.cell, line.querySelector("input")];
    const fault = faultsOf(key)[name] ?? "";
    setText(line.lastChild, fault);
    for (const control of line.querySelectorAll("select, input")) control.setAttribute("aria-invalid", Boolean(fault));
    if (ladder && ladder.dataset.text !== cards.get(key)[name]) ladder.value = ladder.dataset.text = cards.get(key)[name] ?? "";
  }
  rows.forEach((row) => setText(byId(`sentence-${row}`), states.get(key)?.sentences[row] ?? "…"));
  byId("add-skill").hidden = rows.length >= most.skills;
  byId("add-skill").dataset.fault = rows.length ? "" : (faultsOf(key).effect ?? "");
}

function write(row, skill) {
  change({ [key]: Object.fromEntries(skillColumns.map((column) => [cellName(row, column), skill[column] ?? ""])) });
}

/** The later rows move up, each with the cells of the designer's own columns. */
function remove(row) {
  const changes = {};
  for (let at = row; at <= most.skills + 1; at++) {
    const own = at > 1 ? draft.ownColumns.map(([name]) => name) : [];
    for (const column of [...skillColumns, ...own]) changes[cellName(at, column)] = cards.get(key)[cellName(at + 1, column)] ?? "";
  }
  change({ [key]: changes });
}

/** `options` are lists of a value, a label and any help. A value that is not among them is a fault, and shown. */
function menu(id, label, options, value, set) {
  const option = ([value, text, title = ""]) => make("option", { value, title }, text);
  const children = options.map((it) => (it.label ? make("optgroup", { label: it.label }, ...it.options.map(option)) : option(it)));
  const select = make("select", { id, className: "input", "aria-label": label }, ...children);
  if (![...select.options].some((it) => it.value === value)) select.prepend(option([value, value || "—"]));
  select.value = value;
  select.title = select.selectedOptions[0].title;
  select.addEventListener("change", () => set(select.value));
  return select;
}

function countMenus(id, label, count, measures, set) {
  const term = counts[count.measure];
  const groups = Object.entries(draft.groups).map(([by, options]) => ({ label: words.groups[by], options }));
  const named = { cards: groups.filter(({ options }) => options.length), area: vocabulary.areas }[term?.of];
  return [
    term?.takesPrefix && menu(`${id}-whose`, words.whose, [["", words.you], ...titled(prefixes)], count.whose, (whose) => set({ ...count, whose })),
    menu(id, label, measures, count.measure, (measure) => set(cells.withMeasure(count, measure))),
    named && menu(`${id}-of`, words.counted, named, count.of, (of) => set({ ...count, of })),
  ];
}

function conditionMenus(id, skill, set) {
  const conditions = cells.readConditions(skill.skill_if);
  const measures = titled(counts, cells.countsAt(cells.momentOf(skill)));
  const setAll = (list) => set(cells.writeConditions(list));
  const lines = conditions.map((it, at) => {
    const put = (next) => setAll(conditions.with(at, next));
    const drop = () => setAll(conditions.toSpliced(at, 1));
    return make("div", { className: "ed-menus ed-condition" },
      ...countMenus(`${id}-${at}`, words.condition, it, measures, put),
      make("div", { className: "ed-menus" },
        menu(`${id}-${at}-sign`, words.comparison, SIGNS, it.sign, (sign) => put({ ...it, sign })),
        menu(`${id}-${at}-number`, words.number, numbers(COMPARED), it.number, (number) => put({ ...it, number })),
        make("button", { type: "button", id: `${id}-${at}-drop`, className: "icon-button", "aria-label": words.removeCondition, onclick: drop }, "×")));
  });
  const add = () => {
    setAll([...conditions, { measure: "appeal", sign: ">=", number: "1" }]);
    byId(`${id}-${conditions.length}`).focus();
  };
  const button = make("button", { type: "button", className: "button quiet", onclick: add }, `＋ ${words.addCondition}`);
  return [...lines, conditions.length < most.conditions && button];
}

function perMenus(id, skill, set) {
  const per = cells.readPer(skill.skill_per);
  const put = (next) => set(cells.writePer(next));
  const measures = [["", words.none], ...titled(counts, cells.countsAt(cells.momentOf(skill)))];
  const divisors = [["", "÷1"], ...numbers([2, most.divisor]).map(([number]) => [number, `÷${number}`])];
  return [
    ...countMenus(id, words.per, per, measures, put),
    per.measure && menu(`${id}-divisor`, words.divisor, divisors, per.divisor, (divisor) => put({ ...per, divisor })),
  ];
}

function ladderField(id, name) {
  const field = make("input", { id, className: "input", autocomplete: "off", title: words.ladder, placeholder: words.ladder, "aria-label": words.amount });
  onTyped(field, () => change({ [key]: { [name]: (field.dataset.text = field.value) } }, { isTyping: true }));
  return field;
}

function skillBox(row, number, skill, earlier) {
  const term = effects[skill.effect] ?? { moments: [], isShort: true };
  const moment = cells.momentOf(skill);
  const isPlain = term.isShort || cells.isLaterUse(skill, earlier);
  const changesDie = earlier.some((it) => effects[it.effect]?.changesDie);
  const offered = Object.keys(effects).filter((name) => !(changesDie && effects[name].changesDie));
  const limits = moment === "judging" ? [["", words.none], ["once", words.once]] : [["", moment === "use" ? words.usualLimit : words.none], ...vocabulary.limits];

  /** A cell that is not allowed still has its line while it is filled, so that it can be emptied. */
  function line(column, label, isAllowed, options, value = skill[column]) {
    if (!isAllowed && !skill[column]) return null;
    const [id, name] = [`skill-${row}-${column}`, cellName(row, column)];
    const set = (text) => write(row, cells.fitted({ ...skillAt(row), [column]: text }, earlier));
    const controls = !isAllowed ? [menu(id, label, [["", words.none]], skill[column], set)]
      : Array.isArray(options) ? [menu(id, label, options, value, set)] : options(id, skill, set);
    controls.find(Boolean).setAttribute("aria-describedby", `${id}-fault`);
    return make("div", { className: "ed-line", "data-cell": name },
      make("span", {}, label), make("div", { className: "ed-menus" }, ...controls), make("p", { id: `${id}-fault`, className: "ed-fault" }));
  }

  const title = say("skill", { number });
  return make("section", { className: "ed-skill", role: "group", "aria-label": title },
    make("header", {}, make("h2", {}, title),
      make("button", { type: "button", id: `skill-${row}-remove`, className: "icon-button", "aria-label": say("removeSkill", { number }), onclick: () => remove(row) }, "×")),
    make("p", { id: `sentence-${row}`, className: "ed-sentence", "aria-live": "polite" }),
    line("effect", words.effect, true, titled(effects, offered)),
    line("target", words.target, term.target, cells.targetsOf(term).map(([word, label]) => [word, label || words.you])),
    line("amount", words.amount, term.amounts, takesLadder(skill) ? (id) => [ladderField(id, cellName(row, "amount"))] : numbers(term.amounts || [1, 0])),
    line("skill_when", words.when, !term.isShort, titled(moments, term.moments), moment),
    line("skill_per", words.per, term.takesPer, perMenus),
    line("skill_if", words.condition, !isPlain, conditionMenus),
    line("skill_limit", words.limit, !isPlain && moment !== "always", limits));
}

byId("add-skill").addEventListener("click", () => {
  const rows = skillRows(key);
  // It goes after the others, or into the first gap if the card's last row is taken.
  const row = rows.at(-1) > most.skills ? rows.findIndex((each, at) => each !== at + 1) + 1 : (rows.at(-1) ?? 0) + 1;
  write(row, FIRST_SKILL);
  controlOf(cellName(row, "effect")).focus();
});

"""A version's page, and what its buttons do with its cards and rules."""

import asyncio
import json
from collections.abc import Mapping

from fastapi import APIRouter, Request, Response

from asobiba.core.errors import InvalidSetup
from asobiba.core.language import LANGUAGES, _, speaking
from asobiba.exports.order import CARD_SIZES
from asobiba.match import Match
from asobiba.render.setup_text import house_rules
from asobiba.tables import TooMany
from asobiba.web.context import AllTables, Device, new_table_allowance
from asobiba.web.lab.access import OpenLab, Posted, ThisVersion, admitted_only
from asobiba.web.lab.bbqp.gallery import Gallery
from asobiba.web.lab.changes import note_on
from asobiba.web.lab.people import PeoplesGames
from asobiba.web.lab.responses import lab_page, save_and_show
from asobiba.web.lab.run_form import USUAL_GAMES
from asobiba.web.pages import rule_fields
from asobiba.web.pages.real_table import CardSource
from asobiba.web.pages.responses import REDRAW, attachment, go
from asobiba.web.pages.setup import SetupForm
from asobiba.workshop.bbqp.sheets import notes_on
from asobiba.workshop.blueprints import Blueprint
from asobiba.workshop.designs import Version
from asobiba.workshop.workshop import Workshop

router = APIRouter(prefix="/lab/versions/{version_id}", dependencies=[admitted_only])


@router.get("")
def version_page(
    request: Request, lab: OpenLab, version: ThisVersion, same: bool = False
) -> Response:
    """`same` says that saving has just made no new version, as nothing had changed."""
    game, blueprint = version.game, lab.designs.blueprint(version)
    return lab_page(
        request,
        "lab/version.html",
        title=version.label,
        version=version,
        latest=lab.designs.latest(version.design),
        blueprint=blueprint,
        same=same,
        house_rules=house_rules(game, blueprint.seats, blueprint.options(game)),
        obstacle=_obstacle(game, blueprint),
        set_up=_set_up(blueprint),
        carried=carried(version, blueprint),
        most_seats=max(rule_fields.seat_choices(game).values()),
        card_sizes=CARD_SIZES,
        usual_games=USUAL_GAMES["playtest"],
        runs=lab.runs.of_version(version),
        link=lab.playtests.links.of(version),
        people=PeoplesGames.of(lab, version),
        gallery=blueprint.cards and Gallery.of(lab, blueprint, lab.runs.measures(version)),
    )


@router.post("/play", dependencies=[new_table_allowance])
async def play_version(
    request: Request, lab: OpenLab, version: ThisVersion, tables: AllTables, device: Device
) -> Response:
    """Open a table against bots."""
    blueprint = await asyncio.to_thread(lab.designs.blueprint, version)
    form = SetupForm.read(request, version.game, carried(version, blueprint))
    return go(request, f"/t/{(await form.open_table(tables, device, version)).id}")


@router.post("/restore")
def restore_version(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    note = _("Restored v{number}", number=version.number)
    return save_and_show(request, lab, version.design, lab.designs.blueprint(version), note)


@router.post("/copy")
def copy_version(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    """Begin another design from it."""
    blueprint, note = lab.designs.blueprint(version), _("Begun from {name}", name=version.label)
    return go(request, lab.designs.create(version.game, version.design.name, blueprint, note).path)


@router.get("/rules")
def rules_page(request: Request, lab: OpenLab, version: ThisVersion) -> Response:
    return _rules_page(request, lab, version, _set_up(lab.designs.blueprint(version)))


@router.get("/rules.toml")
def download_rules(lab: OpenLab, version: ThisVersion) -> Response:
    """For `--rules`. JSON spells an option's value as TOML does."""
    rules = lab.designs.blueprint(version).rules
    lines = [f"# {version.label}", *(f"{key} = {json.dumps(rules[key])}" for key in rules), ""]
    return attachment("\n".join(lines).encode(), f"{version.label}.toml")


@router.post("/rules")
def save_rules(request: Request, lab: OpenLab, version: ThisVersion, typed: Posted) -> Response:
    """Make the next version, of this one's cards and the form's rules."""
    if REDRAW in typed:
        return _rules_page(request, lab, version, typed)
    game, before = version.game, lab.designs.blueprint(version)
    try:
        if not (seats := rule_fields.seat_choices(game).get(typed.get("seats", ""))):
            raise InvalidSetup(_("Choose the number of players."))
        after = before.with_rules(game, rule_fields.rules(game, typed), seats)
        note = typed.get("note", "").strip() or note_on(lab, game, before, after)
        return save_and_show(request, lab, version.design, after, note)
    except (InvalidSetup, TooMany) as refusal:
        return _rules_page(request, lab, version, typed, refusal)


def carried(version: Version, blueprint: Blueprint) -> dict[str, str]:
    """The fields in which a form takes a version to a table, the print page or the score pad."""
    notes: dict[str, list[str]] = {}
    for language in LANGUAGES:
        with speaking(language):
            notes[language] = notes_on(blueprint)
    cards = {
        "cards": json.dumps(blueprint.rows, ensure_ascii=False),
        "cards-album": blueprint.album,
        "cards-source": CardSource(name=version.label, notes_by_language=notes).model_dump_json(),
    }
    return {"version": version.id, **_set_up(blueprint), **(cards if blueprint.cards else {})}


def _set_up(blueprint: Blueprint) -> dict[str, str]:
    return {"seats": str(blueprint.seats), **rule_fields.as_typed(blueprint.rules)}


def _obstacle(game: str, blueprint: Blueprint) -> str:
    """Why its cards and rules cannot be played together, such as a round that has no main."""
    try:
        Match(game, blueprint.seats, blueprint.rules, blueprint.rows)
    except InvalidSetup as refusal:
        return rule_fields.in_form_words(game, str(refusal))
    return ""


def _rules_page(
    request: Request,
    lab: Workshop,
    version: Version,
    typed: Mapping[str, str],
    refusal: Exception | None = None,
) -> Response:
    return lab_page(
        request,
        "lab/rules.html",
        refusal,
        title=_("Change the rules"),
        back=f"{version.path}/rules",
        version=version,
        latest=lab.designs.latest(version.design),
        typed=typed,
        seat_counts=rule_fields.seat_choices(version.game),
        fields=rule_fields.fields_for(version.game, typed, lab.designs.blueprint(version).rows),
        error=refusal and rule_fields.in_form_words(version.game, str(refusal)),
    )

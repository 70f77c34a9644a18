import { type CodeEntry, error, notice, warning } from "./entry.ts";

export const RULESET_ENTRIES = {
  "ruleset.plain-tar": notice(
    "The ruleset is a tar without gzip. It is read all the same.",
    "Run muster pack for a smaller file.",
  ),
  "ruleset.zip": warning(
    "The ruleset is a zip, where the format asks for a tar.gz. Other programs may refuse it.",
    "Run muster pack to make a .twr of it.",
  ),
  "ruleset.wrapping-folder": warning(
    "info.xml is inside a folder, not at the root of the archive. Other programs will not find it.",
    "Pack the folder's contents rather than the folder, or run muster pack.",
  ),
  "ruleset.unsupported-version": error(
    "The file is in a version of the format other than 2. Version 3.0 is an unfinished draft that is not compatible.",
    "Write the ruleset in version 2.0.",
  ),
  "ruleset.bad-uid": error(
    "The ruleset's uid is too long, or has a character other than a letter, a digit, _ or -.",
    "Use only the letters A to Z, digits, _ and -.",
  ),
  "ruleset.unusual-uid": warning(
    "The uid of a unit, an option or a group has a character other than a letter, a digit, _ or -.",
    "Use only the letters A to Z, digits, _ and -. Changing a published uid breaks the armies that use it.",
  ),
  "ruleset.duplicate-uid": error(
    "Two units, or two options or groups side by side, share a uid, so an army cannot tell them apart.",
    "Give one of them a new uid.",
  ),
  "ruleset.repeated-option-uid": warning(
    "Two different things in one unit have the same uid. One option that is offered in several places is no fault.",
    "Give one of them a new uid.",
  ),
  "ruleset.look-alike": error(
    "Two names look the same but have different letters, such as a Latin and a Cyrillic C, so a rule would count only one.",
    "Copy one name over the other, or rename one of them.",
  ),
  "ruleset.category-spelling": warning(
    "A category is spelt in two ways that differ only in case, spacing, quotes or dashes. Lists and scripts get the commoner one.",
    "Spell it in one way.",
  ),
  "ruleset.group-without-uid": warning(
    "A group has no uid, so editors cannot save it in an army.",
    "Add a <uid> to the group.",
  ),
  "ruleset.units-file-missing": error(
    "info.xml lists a units file that the archive lacks.",
    "Add the file, or correct the path.",
  ),
  "ruleset.no-units": warning(
    "The ruleset has no unit, so no army can be built from it.",
    "Add a <unit> to a units file.",
  ),
  "ruleset.min-above-max": error(
    "A minimum is above its maximum.",
    "Lower the minimum, or raise the maximum.",
  ),
  "ruleset.zero-max-count": warning(
    'maxCount="0" on a unit or a group means no limit at all, as in ArmyCalc\'s editor.',
    'Write maxCount="unbounded", or the limit that was meant.',
  ),
  "ruleset.unreachable-limit": warning(
    "No selection can meet this limit.",
    "Change the limit, or the options that count towards it.",
  ),
  "ruleset.group-of-groups": warning(
    "A group with a limit on its count holds other groups. As in ArmyCalc, each of those counts as one, whatever is taken from it.",
    "Put the options straight into the group that limits them, or give the inner groups limits of their own.",
  ),
  "ruleset.unlimited-discount": warning(
    "A unit or an option lowers an army's points, and nothing limits how often it is taken.",
    "Give it a maxCount.",
  ),
  "ruleset.field-case": warning(
    "A field's name differs from a display field's only by letter case, so its value is not shown.",
    "Spell the field as displayFields does.",
  ),
  "ruleset.duplicate-field": warning(
    "A field is given twice in one list. The first is used.",
    "Remove or rename one of them.",
  ),
  "ruleset.picture-missing": warning(
    "A unit's thumbnail is not in the media folder. The unit is shown without a picture.",
    "Add the picture, or correct its name.",
  ),
  "ruleset.picture-damaged": warning(
    "A unit's thumbnail cannot be decoded. The unit is shown without a picture.",
    "Save it again as PNG, JPEG, GIF, WebP or BMP.",
  ),
  "ruleset.picture-format": warning(
    "A unit's thumbnail is in a format that Muster does not read, such as HEIC or SVG. The unit is shown without a picture.",
    "Export it as PNG or JPEG. Renaming it is not enough.",
  ),
  "ruleset.picture-unused": notice(
    "No unit uses this picture, so it is neither packed nor published.",
    "Name it in a unit's <thumbnail>, or remove it.",
  ),
  "ruleset.file-unused": notice(
    "Nothing refers to this file, so it is neither packed nor published.",
    'To publish it, list it under "include" in muster.json.',
  ),
  "ruleset.bad-project": error(
    "muster.json has a key or a value that Muster does not know, or names an army that is not there.",
    "Correct it.",
  ),
  "ruleset.bad-game-file": error(
    "muster-game.json does not follow its schema, or names something that the ruleset lacks.",
    "Correct it. An editor that is given the schema checks it as you type.",
  ),
  "ruleset.repeated-name": error(
    "Two factions, two tables, two profiles of one table, or two terms have one name.",
    "Remove one of them, or rename it.",
  ),
  "ruleset.bad-faction": error(
    "A faction is based on itself, or is past the limit on its bases or allies.",
    "Give it fewer.",
  ),
  "ruleset.unknown-term": warning(
    "A special rule is not in the glossary, so only its name is printed.",
    "Add it to the glossary, or correct its spelling.",
  ),
  "ruleset.bad-sum": error("A rule adds up a stat that is not a number.", "Write that stat in digits."),
  "ruleset.doubtful-rule": warning(
    "A rule or a change is read as it stands, but can never act, or was probably meant otherwise.",
    "Follow its hint.",
  ),
  "ruleset.bad-change": error(
    "A change is about a value that its unit or option lacks, or has twice.",
    "Name the unit, option or group that has that value.",
  ),
  "ruleset.test-failed": error(
    "An army in muster.json is not priced or judged as its test expects.",
    "Mend the ruleset, or change the test if the new result is right. muster test shows more.",
  ),
  "ruleset.tests-incomplete": error(
    "The tests in muster.json did not all run within their time.",
    "Make the validator faster, or keep fewer tests.",
  ),
  "ruleset.script-missing": warning(
    "info.xml lists a script that the archive lacks. No army is valid by a validator that is missing.",
    "Add the script, or remove it from info.xml.",
  ),
  "ruleset.script-name-repeated": warning(
    "Two scripts of one kind share a name, so the name chooses only the first.",
    "Give each script a name of its own.",
  ),
  "ruleset.script-encoding": error(
    "A script is not UTF-8 and has no byte order mark, so its accented letters could be any of several.",
    "Save the script's source as UTF-8.",
  ),
  "ruleset.script-too-large": error(
    "A script is past the limit on its size.",
    "Move data out of the script and into the units' fields.",
  ),
  "ruleset.script-syntax": error(
    "A script is not Lua source that compiles.",
    "Correct the script at this line.",
  ),
  "ruleset.script-crash": warning(
    "A script failed or overran when tried on an empty army, or on one that holds every unit and option.",
    "Make the script cope with any army.",
  ),
  "ruleset.validator-broken": error(
    "The default validator failed on every army that it was tried on, those of one unit included, so no army could be valid.",
    "Correct the script.",
  ),
  "ruleset.trial-incomplete": notice(
    "Not every script was tried on every sample army, since they took too long or an army was too large.",
    "Make the scripts faster, or try them with muster check on your own armies.",
  ),
  "ruleset.uid-removed": warning(
    "A unit, an option or a group of the previous revision is gone, is no longer offered to a faction, has moved to where an army does not find it, or has a new namesake. Saved armies that hold it cannot move to this revision.",
    "Keep the uid if the thing was only renamed.",
  ),
} satisfies Record<string, CodeEntry>;

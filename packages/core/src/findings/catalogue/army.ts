import { type CodeEntry, error, notice, warning } from "./entry.ts";

export const ARMY_ENTRIES = {
  "army.unreadable": error(
    "What was given is neither a .twa nor an army in JSON, or it could not be fetched.",
    "Give the .twa file as the editor saved it.",
  ),
  "army.too-large": error(
    "The army is past the limit on its bytes, units, options, text or points.",
    "Split it into several armies.",
  ),
  "army.too-large-to-render": error(
    "The army would be past a limit in the format that was asked for. That has no bearing on its verdict.",
    "Ask for a shorter format, such as text or discord.",
  ),
  "army.bad-json": error(
    "An army given as JSON lacks a field, or has one of the wrong type.",
    'Follow the shape of "army" in a report.',
  ),
  "army.unknown-key": warning(
    "An army given as JSON has a key that means nothing there.",
    "Correct its name, or remove it.",
  ),
  "army.code-fence": warning(
    "The army stands in a chat's code fence. Only what is inside the fence is read.",
    "Remove the fence, and any words around it.",
  ),
  "army.bare-ampersand": warning(
    "The army has an & that is not escaped, as ArmyCalc's editor writes them. It is read as text.",
    "Write it as &amp;, or save the army again with muster render --format twa.",
  ),
  "army.ruleset-unavailable": error(
    "The army's ruleset is not at hand: it is not hosted, was not given, or has errors.",
    "Ask the ruleset's author for it, or to publish it.",
  ),
  "army.ruleset-unnamed": warning(
    "The army does not say which ruleset it is for.",
    "Add the ruleset's uid and revision to the army.",
  ),
  "army.wrong-ruleset": error(
    "The army was built for another ruleset.",
    "Check it against the ruleset that it names.",
  ),
  "army.other-revision": warning(
    "The revision that the army names is not at hand, so another was used. Points may differ.",
    "Check that the points are as you meant them, and save the army with this revision.",
  ),
  "army.newer-revision": notice(
    "A newer revision of the ruleset is hosted.",
    "Ask for that revision to see whether the army still holds.",
  ),
  "army.mixed-batch": warning(
    "The armies of one batch were judged by different games or revisions, so their verdicts do not compare.",
    "Give the batch a ruleset and a revision, to hold all its armies to one.",
  ),
  "army.overridden": notice(
    "The revision or the points limit was set by whoever asked for the check, over what the army says.",
    "Save the army with the revision and the size that the event uses.",
  ),
  "army.rechecked": notice(
    "A short link was opened under other terms than those that it was made with, so this is not the link's own verdict.",
    "Open the link without them for that.",
  ),
  "army.md5-mismatch": warning(
    "The army was built with a ruleset file that has this uid and revision but other bytes.",
    "Download the ruleset again, and save the army with it.",
  ),
  "army.unknown-uid": error(
    "The army holds a unit, an option or a group that the ruleset does not have in that place.",
    "Remove it, or check the army against the revision that it was built with.",
  ),
  "army.ambiguous-uid": error(
    "Several groups have an option with this uid, and the army does not say which it means.",
    "Put the option inside its <bonuses>, or ask the ruleset's author to give the options different uids.",
  ),
  "army.unread-content": error(
    "Part of the army is misspelt or misplaced, so it could not be priced.",
    "Correct its name, or move it to where it belongs.",
  ),
  "army.exported-fault": error(
    "The army was exported from a file with an error that the export could not hold, so part of it may be missing.",
    "Mend the file that it came from, and export it again. Or correct this one, and remove its unread entry.",
  ),
  "army.option-added": notice(
    "The army omits an option that is compulsory, so it was taken at its minimum count.",
    "Save the army with the option in it.",
  ),
  "army.count-out-of-limits": error(
    "The count of a unit or an option is outside its limits.",
    "Change the count.",
  ),
  "army.group-count": error(
    "Too few or too many options were taken from a group.",
    "Change the options taken from the group.",
  ),
  "army.group-cost": error(
    "The options taken from a group cost too little or too much.",
    "Change the options taken from the group.",
  ),
  "army.ambiguous-size": error(
    "The army's size is written as 1.500 is, which has two readings.",
    "Write it with nothing between the thousands.",
  ),
  "army.over-size": error(
    "The army costs more than its size allows.",
    "Drop units or options, or raise the size.",
  ),
  "army.no-faction": error(
    "The game has factions, and the army names none that is played, nor do its units tell which it is.",
    'Choose one in the builder, or give its id: as "faction" in JSON, or in <extraParams><faction>.',
  ),
  "army.unknown-faction": error(
    "The army names a faction that this revision lacks.",
    "Choose one of its factions.",
  ),
  "army.faction-barred": error(
    "The tournament does not allow the army's faction.",
    "Choose one that it allows.",
  ),
  "army.for-opponent": error(
    "It is a list for the opponent, without its notes and secret options, so it cannot be checked.",
    "Check, or hand in, the whole list.",
  ),
  "army.not-offered": error(
    "Neither the army's faction nor one of its allies offers this unit or option.",
    "Remove it, or choose another faction.",
  ),
  "army.bad-size": error(
    "A unit comes only in certain sizes, and has another.",
    "Change its count to one of those.",
  ),
  "army.bad-join": error(
    "A unit joins one that it may not join, or one that the army lacks.",
    "Let it join another unit, or none.",
  ),
  "army.broken-rule": error(
    "The army breaks one of its ruleset's rules.",
    "Change the army as the message says.",
  ),

  "script.error": error(
    "The ruleset's validator called twError. The message is the script's own.",
    "Change the army as the message says.",
  ),
  "script.warning": warning(
    "The ruleset's validator called twWarning. The message is the script's own.",
    "Read the message; the army is still valid.",
  ),
  "script.notice": notice(
    "The ruleset's validator called twNotice. The message is the script's own.",
    "Nothing needs to change.",
  ),
  "script.unknown": error(
    "The validator or the display script that was asked for is not in the ruleset.",
    "Choose one of the ruleset's scripts.",
  ),
  "script.missing": error(
    "The ruleset declares a validator but lacks its file, so its rules were not checked. The fault is the ruleset's.",
    "Ask the ruleset's author to add the script.",
  ),
  "script.not-run": error(
    "Lua was not at hand where the army was checked, so the validator's rules were not.",
    "Check the army again, with a network or on a server.",
  ),
  "script.failed": error(
    "The validator crashed, so the army's standing is unknown. The fault is the script's.",
    "Tell the ruleset's author.",
  ),
  "script.overran": error(
    "The validator reached its cap on time, memory or output. The fault is the script's.",
    "Tell the ruleset's author.",
  ),
  "script.out-of-time": error(
    "A batch ran out of time before this army was checked to the end.",
    "Check this army by itself, or in a smaller batch.",
  ),
  "script.display-failed": warning(
    "The display script failed, so the built-in layout is shown.",
    "Tell the ruleset's author.",
  ),
} satisfies Record<string, CodeEntry>;

<?xml version="1.0" encoding="UTF-8"?>
<ruleset xmlns="armycalc" version="2.0">
  <uid>saltmarsh-skirmish</uid>
  <revision>1</revision>
  <name>Saltmarsh Skirmish</name>
  <author>The Muster project</author>
  <description>Small warbands feud over the last dry ground before the tide comes in.</description>
  <defaultArmyName>Warband</defaultArmyName>
  <defaultArmySize>500</defaultArmySize>
  <displayFields>
    <field><name>Move</name><default>-</default></field>
    <field><name>Fight</name><default>-</default></field>
    <field><name>Shoot</name><default>-</default></field>
    <field><name>Save</name><default>-</default></field>
    <field><name>Wounds</name><default>-</default></field>
    <field><name>Nerve</name><default>-</default></field>
  </displayFields>
  <files>
    <units>
      <file>
        <name>Marshfolk</name>
        <path>units/marshfolk.xml</path>
      </file>
      <file>
        <name>Beasts and engines</name>
        <path>units/beasts-and-engines.xml</path>
      </file>
    </units>
    <media>media</media>
    <validators>
      <default>
        <path>scripts/standard.lua</path>
      </default>
      <file>
        <name>Tournament</name>
        <path>scripts/tournament.lua</path>
      </file>
    </validators>
    <displays>
      <file>
        <name>Cards</name>
        <path>scripts/cards.lua</path>
      </file>
    </displays>
  </files>
</ruleset>

<?xml version="1.0" encoding="UTF-8"?>
<units xmlns="armycalc" version="2.0">
  <unit minCount="2" maxCount="6">
    <uid>heron-riders</uid>
    <name>Heron Riders</name>
    <description>Perfectly still, and then somewhere behind your lines.</description>
    <thumbnail>heron-riders.png</thumbnail>
    <categories><category>Beasts</category></categories>
    <extraFields>
      <display>Rider</display>
      <field><name>Move</name><value>10</value></field>
      <field><name>Fight</name><value>3+</value></field>
      <field><name>Save</name><value>5+</value></field>
      <field><name>Wounds</name><value>2</value></field>
      <field><name>Nerve</name><value>7</value></field>
    </extraFields>
    <costPerUnit>22</costPerUnit>
    <bonus minCount="0" maxCount="1">
      <uid>ash-lances</uid>
      <name>Ash lances</name>
      <description>Add 1 to Fight on the charge.</description>
      <costPerUnit>2</costPerUnit>
    </bonus>
    <bonus minCount="0" maxCount="1">
      <uid>half-tamed</uid>
      <name>Half-tamed</name>
      <description>The birds bolt on any failed Nerve test.</description>
      <costPerUnit>-3</costPerUnit>
    </bonus>
  </unit>
  <unit minCount="1" maxCount="1">
    <uid>bulwark-crab</uid>
    <name>Bulwark Crab</name>
    <description>Often mistaken for an island, though seldom twice.</description>
    <thumbnail>bulwark-crab.png</thumbnail>
    <categories><category>Beasts</category></categories>
    <extraFields>
      <display>Crab</display>
      <field><name>Move</name><value>4</value></field>
      <field><name>Fight</name><value>3+</value></field>
      <field><name>Save</name><value>3+</value></field>
      <field><name>Wounds</name><value>6</value></field>
      <field><name>Nerve</name><value>10</value></field>
    </extraFields>
    <baseCost>70</baseCost>
    <bonus minCount="0" maxCount="1">
      <uid>barnacle-crust</uid>
      <name>Barnacle crust</name>
      <description>Rerolls Saves of 1.</description>
      <baseCost>12</baseCost>
    </bonus>
    <bonus minCount="0" maxCount="1">
      <uid>driftwood-howdah</uid>
      <name>Driftwood howdah</name>
      <description>A fighting platform lashed to the shell.</description>
      <baseCost>15</baseCost>
      <bonus minCount="0" maxCount="3">
        <uid>harpooner</uid>
        <name>Harpooner</name>
        <description>Shoots over the heads of friends.</description>
        <extraFields>
          <display>Harpooner</display>
          <field><name>Fight</name><value>5+</value></field>
          <field><name>Shoot</name><value>4+</value></field>
          <field><name>Save</name><value>5+</value></field>
          <field><name>Wounds</name><value>1</value></field>
        </extraFields>
        <baseCost>7</baseCost>
      </bonus>
    </bonus>
  </unit>
  <unit minCount="1" maxCount="2">
    <uid>punt-gun</uid>
    <name>Punt Gun</name>
    <description>Nine feet of barrel on ten feet of boat. Firing it is also how it retreats.</description>
    <thumbnail>punt-gun.png</thumbnail>
    <categories><category>Engines</category></categories>
    <extraFields>
      <display>Punt</display>
      <field><name>Move</name><value>3</value></field>
      <field><name>Fight</name><value>6+</value></field>
      <field><name>Shoot</name><value>4+</value></field>
      <field><name>Save</name><value>5+</value></field>
      <field><name>Wounds</name><value>3</value></field>
      <field><name>Nerve</name><value>6</value></field>
    </extraFields>
    <costPerUnit>45</costPerUnit>
    <bonuses minCount="1" maxCount="1">
      <uid>shot</uid>
      <name>Shot</name>
      <bonus minCount="0" maxCount="1">
        <uid>round-stones</uid>
        <name>Round stones</name>
        <description>Hit one model, hard.</description>
        <baseCost>0</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>rock-salt</uid>
        <name>Rock salt</name>
        <description>Hits every model in a cone.</description>
        <costPerUnit>5</costPerUnit>
      </bonus>
    </bonuses>
    <bonus minCount="0" maxCount="1">
      <uid>leaky-hull</uid>
      <name>Leaky hull</name>
      <description>Loses a wound whenever the tide turns.</description>
      <costPerUnit>-8</costPerUnit>
    </bonus>
  </unit>
  <unit minCount="1" maxCount="1">
    <uid>drowned-bell</uid>
    <name>Drowned Bell</name>
    <description>Dredged from a sunken church. The sea still answers when it rings.</description>
    <thumbnail>drowned-bell.png</thumbnail>
    <categories><category>Engines</category></categories>
    <extraFields>
      <display>Bell</display>
      <field><name>Move</name><value>3</value></field>
      <field><name>Save</name><value>3+</value></field>
      <field><name>Wounds</name><value>5</value></field>
      <field><name>Nerve</name><value>10</value></field>
    </extraFields>
    <baseCost>85</baseCost>
    <bonus minCount="0" maxCount="4">
      <uid>ringer</uid>
      <name>Ringer</name>
      <description>Each adds 3 inches to the reach of the toll.</description>
      <extraFields>
        <display>Ringer</display>
        <field><name>Move</name><value>3</value></field>
        <field><name>Fight</name><value>5+</value></field>
        <field><name>Wounds</name><value>1</value></field>
      </extraFields>
      <baseCost>5</baseCost>
    </bonus>
  </unit>
</units>

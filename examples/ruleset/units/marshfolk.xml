<?xml version="1.0" encoding="UTF-8"?>
<units xmlns="armycalc" version="2.0">
  <unit minCount="1" maxCount="1">
    <uid>tide-warden</uid>
    <name>Tide Warden</name>
    <description>Keeps the sea wall, and decides who stands on which side of it.</description>
    <thumbnail>tide-warden.png</thumbnail>
    <categories><category>Leaders</category></categories>
    <extraFields>
      <display>Warden</display>
      <field><name>Move</name><value>5</value></field>
      <field><name>Fight</name><value>3+</value></field>
      <field><name>Save</name><value>4+</value></field>
      <field><name>Wounds</name><value>3</value></field>
      <field><name>Nerve</name><value>9</value></field>
      <field><name>commands</name><value>5</value></field>
    </extraFields>
    <baseCost>60</baseCost>
    <bonuses minCount="1" maxCount="1">
      <uid>weapon</uid>
      <name>Weapon</name>
      <bonus minCount="0" maxCount="1">
        <uid>boat-hook</uid>
        <name>Boat hook</name>
        <description>Pulls a rider from the saddle on a 6.</description>
        <baseCost>0</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>trident</uid>
        <name>Trident</name>
        <description>Rerolls one miss in each fight.</description>
        <baseCost>10</baseCost>
      </bonus>
    </bonuses>
    <bonus minCount="0" maxCount="1">
      <uid>marsh-pony</uid>
      <name>Marsh pony</name>
      <description>Short, shaggy and sure of the path.</description>
      <extraFields>
        <display>Marsh pony</display>
        <field><name>Move</name><value>8</value></field>
        <field><name>Fight</name><value>5+</value></field>
        <field><name>Save</name><value>6+</value></field>
        <field><name>Wounds</name><value>2</value></field>
      </extraFields>
      <baseCost>18</baseCost>
      <bonus minCount="0" maxCount="1">
        <uid>wicker-barding</uid>
        <name>Wicker barding</name>
        <description>Improves the pony's Save by 1.</description>
        <baseCost>5</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>mud-pattens</uid>
        <name>Mud pattens</name>
        <description>Crosses mud freely, but cannot charge.</description>
        <baseCost>0</baseCost>
      </bonus>
    </bonus>
    <bonuses minCount="0" maxCount="unbounded">
      <uid>relics</uid>
      <name>Relics</name>
      <maxCost>30</maxCost>
      <bonus minCount="0" maxCount="1">
        <uid>tide-table</uid>
        <name>Tide table</name>
        <description>Once a game, the tide turns a round early.</description>
        <baseCost>10</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>hagstone</uid>
        <name>Hagstone</name>
        <description>Ignores the first curse of the game.</description>
        <baseCost>15</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>fog-horn</uid>
        <name>Fog horn</name>
        <description>Rallies every friend within 12 inches.</description>
        <baseCost>20</baseCost>
      </bonus>
    </bonuses>
  </unit>
  <unit minCount="1" maxCount="1">
    <uid>lantern-witch</uid>
    <name>Lantern Witch</name>
    <description>Her light shows friends the causeway and strangers the deep water.</description>
    <thumbnail>lantern-witch.png</thumbnail>
    <categories><category>Leaders</category></categories>
    <extraFields>
      <display>Witch</display>
      <field><name>Move</name><value>5</value></field>
      <field><name>Fight</name><value>5+</value></field>
      <field><name>Shoot</name><value>3+</value></field>
      <field><name>Save</name><value>6+</value></field>
      <field><name>Wounds</name><value>2</value></field>
      <field><name>Nerve</name><value>8</value></field>
      <field><name>commands</name><value>3</value></field>
    </extraFields>
    <baseCost>50</baseCost>
    <bonuses minCount="1" maxCount="2">
      <uid>charms</uid>
      <name>Charms</name>
      <bonus minCount="0" maxCount="1">
        <uid>false-light</uid>
        <name>False light</name>
        <description>Draws one enemy unit 3 inches closer.</description>
        <baseCost>10</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>sea-fret</uid>
        <name>Sea fret</name>
        <description>Hides one unit from shooting for a round.</description>
        <baseCost>15</baseCost>
      </bonus>
      <bonus minCount="0" maxCount="1">
        <uid>sinking-ground</uid>
        <name>Sinking ground</name>
        <description>Turns a patch of dry land to mud.</description>
        <baseCost>20</baseCost>
      </bonus>
    </bonuses>
    <bonus minCount="0" maxCount="1">
      <uid>toad-familiar</uid>
      <name>Toad familiar</name>
      <description>Takes a wound meant for its mistress.</description>
      <extraFields>
        <display>Toad familiar</display>
        <field><name>Move</name><value>3</value></field>
        <field><name>Fight</name><value>6+</value></field>
        <field><name>Wounds</name><value>1</value></field>
      </extraFields>
      <baseCost>8</baseCost>
    </bonus>
  </unit>
  <unit minCount="8" maxCount="20">
    <uid>reed-spears</uid>
    <name>Reed Spears</name>
    <description>Thatchers and ditchers who hold a bank as if they had dug it. They did.</description>
    <thumbnail>reed-spears.png</thumbnail>
    <categories><category>Levy</category></categories>
    <extraFields>
      <display>Spear carrier</display>
      <field><name>Move</name><value>4</value></field>
      <field><name>Fight</name><value>4+</value></field>
      <field><name>Save</name><value>6+</value></field>
      <field><name>Wounds</name><value>1</value></field>
      <field><name>Nerve</name><value>6</value></field>
    </extraFields>
    <costPerUnit>6</costPerUnit>
    <bonus minCount="0" maxCount="1">
      <uid>wicker-shields</uid>
      <name>Wicker shields</name>
      <description>Improve Save by 1.</description>
      <costPerUnit>1</costPerUnit>
    </bonus>
    <bonus minCount="0" maxCount="1">
      <uid>parish-banner</uid>
      <name>Parish banner</name>
      <description>Rerolls failed Nerve tests.</description>
      <baseCost>10</baseCost>
      <bonus minCount="0" maxCount="1">
        <uid>eelskin-streamer</uid>
        <name>Eelskin streamer</name>
        <description>Shows the wind, and the unit, to everyone.</description>
        <baseCost>0</baseCost>
      </bonus>
    </bonus>
    <bonus minCount="0" maxCount="1">
      <uid>drummer</uid>
      <name>Drummer</name>
      <description>Adds 1 inch to a march.</description>
      <baseCost>5</baseCost>
    </bonus>
  </unit>
  <unit minCount="5" maxCount="12">
    <uid>fowlers</uid>
    <name>Fowlers</name>
    <description>They can lie in a wet ditch until dawn for the sake of one good shot.</description>
    <thumbnail>fowlers.png</thumbnail>
    <categories><category>Levy</category></categories>
    <extraFields>
      <display>Fowler</display>
      <field><name>Move</name><value>5</value></field>
      <field><name>Fight</name><value>5+</value></field>
      <field><name>Shoot</name><value>4+</value></field>
      <field><name>Wounds</name><value>1</value></field>
      <field><name>Nerve</name><value>6</value></field>
    </extraFields>
    <costPerUnit>8</costPerUnit>
    <bonus minCount="0" maxCount="1">
      <uid>barbed-arrows</uid>
      <name>Barbed arrows</name>
      <description>Reroll 1s to wound.</description>
      <costPerUnit>0.5</costPerUnit>
    </bonus>
    <bonus minCount="0" maxCount="2">
      <uid>water-dog</uid>
      <name>Water dog</name>
      <description>Flushes out hidden units within 6 inches.</description>
      <extraFields>
        <display>Water dog</display>
        <field><name>Move</name><value>7</value></field>
        <field><name>Fight</name><value>5+</value></field>
        <field><name>Wounds</name><value>1</value></field>
      </extraFields>
      <baseCost>4</baseCost>
    </bonus>
  </unit>
  <unit minCount="5" maxCount="10">
    <uid>eel-catchers</uid>
    <name>Eel Catchers</name>
    <description>They come up the creeks at night, and leave no tracks.</description>
    <thumbnail>eel-catchers.png</thumbnail>
    <categories><category>Levy</category></categories>
    <extraFields>
      <display>Catcher</display>
      <field><name>Move</name><value>6</value></field>
      <field><name>Fight</name><value>4+</value></field>
      <field><name>Shoot</name><value>5+</value></field>
      <field><name>Wounds</name><value>1</value></field>
      <field><name>Nerve</name><value>7</value></field>
    </extraFields>
    <costPerUnit>7</costPerUnit>
    <bonus minCount="0" maxCount="1">
      <uid>weighted-nets</uid>
      <name>Weighted nets</name>
      <description>Enemies in contact strike last.</description>
      <costPerUnit>1.5</costPerUnit>
    </bonus>
    <bonus minCount="0" maxCount="1">
      <uid>coracles</uid>
      <name>Coracles</name>
      <description>Treat deep water as open ground.</description>
      <costPerUnit>2</costPerUnit>
    </bonus>
  </unit>
</units>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="464" columns="16">
 <image source="ground.png" width="256" height="464" />
 <tile id="229">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="229" duration="180" />
   <frame tileid="230" duration="180" />
   <frame tileid="231" duration="180" />
   <frame tileid="232" duration="180" />
  </animation>
 </tile>
 <tile id="230">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="231">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="232">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="233">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="233" duration="180" />
   <frame tileid="234" duration="180" />
   <frame tileid="235" duration="180" />
   <frame tileid="236" duration="180" />
  </animation>
 </tile>
 <tile id="234">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="235">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="236">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="237">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="237" duration="180" />
   <frame tileid="238" duration="180" />
   <frame tileid="239" duration="180" />
   <frame tileid="240" duration="180" />
  </animation>
 </tile>
 <tile id="238">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="239">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="240">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="252">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="252" duration="180" />
   <frame tileid="253" duration="180" />
   <frame tileid="254" duration="180" />
   <frame tileid="255" duration="180" />
  </animation>
 </tile>
 <tile id="253">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="254">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="255">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="256">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
   <frame tileid="259" duration="180" />
  </animation>
 </tile>
 <tile id="257">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="258">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="259">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="260">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="260" duration="180" />
   <frame tileid="261" duration="180" />
   <frame tileid="262" duration="180" />
   <frame tileid="263" duration="180" />
  </animation>
 </tile>
 <tile id="261">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="262">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="263">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="264">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="264" duration="180" />
   <frame tileid="265" duration="180" />
   <frame tileid="266" duration="180" />
   <frame tileid="267" duration="180" />
  </animation>
 </tile>
 <tile id="265">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="266">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="267">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="268">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="268" duration="180" />
   <frame tileid="269" duration="180" />
   <frame tileid="270" duration="180" />
   <frame tileid="271" duration="180" />
  </animation>
 </tile>
 <tile id="269">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="270">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="271">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="272">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="272" duration="180" />
   <frame tileid="273" duration="180" />
   <frame tileid="274" duration="180" />
   <frame tileid="275" duration="180" />
  </animation>
 </tile>
 <tile id="273">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="274">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="275">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="288">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="288" duration="180" />
   <frame tileid="289" duration="180" />
   <frame tileid="290" duration="180" />
   <frame tileid="291" duration="180" />
  </animation>
 </tile>
 <tile id="289">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="290">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="291">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="299">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="299" duration="180" />
   <frame tileid="300" duration="180" />
   <frame tileid="301" duration="180" />
   <frame tileid="302" duration="180" />
  </animation>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="301">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="302">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="303">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="303" duration="180" />
   <frame tileid="304" duration="180" />
   <frame tileid="305" duration="180" />
   <frame tileid="306" duration="180" />
  </animation>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="305">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="306">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="307">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="307" duration="180" />
   <frame tileid="308" duration="180" />
   <frame tileid="309" duration="180" />
   <frame tileid="310" duration="180" />
  </animation>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="309">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="310">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="311">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="311" duration="180" />
   <frame tileid="312" duration="180" />
   <frame tileid="313" duration="180" />
   <frame tileid="314" duration="180" />
  </animation>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="313">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="314">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="315">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="315" duration="180" />
   <frame tileid="316" duration="180" />
   <frame tileid="317" duration="180" />
   <frame tileid="318" duration="180" />
  </animation>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="317">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="318">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="319">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="319" duration="180" />
   <frame tileid="320" duration="180" />
   <frame tileid="321" duration="180" />
   <frame tileid="322" duration="180" />
  </animation>
 </tile>
 <tile id="320">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="321">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="322">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="331">
  <animation>
   <frame tileid="331" duration="180" />
   <frame tileid="332" duration="180" />
   <frame tileid="333" duration="180" />
   <frame tileid="334" duration="180" />
  </animation>
 </tile>
 <tile id="335">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="335" duration="180" />
   <frame tileid="336" duration="180" />
   <frame tileid="337" duration="180" />
   <frame tileid="338" duration="180" />
  </animation>
 </tile>
 <tile id="336">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="337">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="338">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="339">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="339" duration="180" />
   <frame tileid="340" duration="180" />
   <frame tileid="341" duration="180" />
   <frame tileid="342" duration="180" />
  </animation>
 </tile>
 <tile id="340">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="342">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="343">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="343" duration="180" />
   <frame tileid="344" duration="180" />
   <frame tileid="345" duration="180" />
   <frame tileid="346" duration="180" />
  </animation>
 </tile>
 <tile id="344">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="346">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="347">
  <animation>
   <frame tileid="347" duration="180" />
   <frame tileid="348" duration="180" />
   <frame tileid="349" duration="180" />
   <frame tileid="350" duration="180" />
  </animation>
 </tile>
 <tile id="369">
  <animation>
   <frame tileid="369" duration="180" />
   <frame tileid="370" duration="180" />
   <frame tileid="371" duration="180" />
   <frame tileid="372" duration="180" />
  </animation>
 </tile>
 <tile id="373">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="373" duration="180" />
   <frame tileid="374" duration="180" />
   <frame tileid="375" duration="180" />
   <frame tileid="376" duration="180" />
  </animation>
 </tile>
 <tile id="374">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="375">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="376">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="377">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="377" duration="180" />
   <frame tileid="378" duration="180" />
   <frame tileid="379" duration="180" />
   <frame tileid="380" duration="180" />
  </animation>
 </tile>
 <tile id="378">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="379">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="380">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="392">
  <animation>
   <frame tileid="392" duration="180" />
   <frame tileid="393" duration="180" />
   <frame tileid="394" duration="180" />
   <frame tileid="395" duration="180" />
  </animation>
 </tile>
 <tile id="396">
  <animation>
   <frame tileid="396" duration="180" />
   <frame tileid="397" duration="180" />
   <frame tileid="398" duration="180" />
   <frame tileid="399" duration="180" />
  </animation>
 </tile>
 <tile id="429">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="429" duration="180" />
   <frame tileid="430" duration="180" />
   <frame tileid="431" duration="180" />
   <frame tileid="432" duration="180" />
  </animation>
 </tile>
 <tile id="430">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="431">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="432">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="433">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="433" duration="180" />
   <frame tileid="434" duration="180" />
   <frame tileid="435" duration="180" />
   <frame tileid="436" duration="180" />
  </animation>
 </tile>
 <tile id="434">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="435">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="436">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>

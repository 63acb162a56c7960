<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="16" tileheight="16" tilecount="496" columns="16">
 <image source="ground.png" width="256" height="496" />
 <tile id="230">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="230" duration="180" />
   <frame tileid="231" duration="180" />
   <frame tileid="232" duration="180" />
   <frame tileid="233" duration="180" />
  </animation>
 </tile>
 <tile id="234">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="234" duration="180" />
   <frame tileid="235" duration="180" />
   <frame tileid="236" duration="180" />
   <frame tileid="237" duration="180" />
  </animation>
 </tile>
 <tile id="238">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="238" duration="180" />
   <frame tileid="239" duration="180" />
   <frame tileid="240" duration="180" />
   <frame tileid="241" duration="180" />
  </animation>
 </tile>
 <tile id="251">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="251" duration="180" />
   <frame tileid="252" duration="180" />
   <frame tileid="253" duration="180" />
   <frame tileid="254" duration="180" />
  </animation>
 </tile>
 <tile id="255">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="255" duration="180" />
   <frame tileid="256" duration="180" />
   <frame tileid="257" duration="180" />
   <frame tileid="258" duration="180" />
  </animation>
 </tile>
 <tile id="259">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="259" duration="180" />
   <frame tileid="260" duration="180" />
   <frame tileid="261" duration="180" />
   <frame tileid="262" duration="180" />
  </animation>
 </tile>
 <tile id="263">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="263" duration="180" />
   <frame tileid="264" duration="180" />
   <frame tileid="265" duration="180" />
   <frame tileid="266" duration="180" />
  </animation>
 </tile>
 <tile id="267">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="267" duration="180" />
   <frame tileid="268" duration="180" />
   <frame tileid="269" duration="180" />
   <frame tileid="270" duration="180" />
  </animation>
 </tile>
 <tile id="271">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="271" duration="180" />
   <frame tileid="272" duration="180" />
   <frame tileid="273" duration="180" />
   <frame tileid="274" duration="180" />
  </animation>
 </tile>
 <tile id="292">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="292" duration="180" />
   <frame tileid="293" duration="180" />
   <frame tileid="294" duration="180" />
   <frame tileid="295" duration="180" />
  </animation>
 </tile>
 <tile id="296">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="296" duration="180" />
   <frame tileid="297" duration="180" />
   <frame tileid="298" duration="180" />
   <frame tileid="299" duration="180" />
  </animation>
 </tile>
 <tile id="300">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="300" duration="180" />
   <frame tileid="301" duration="180" />
   <frame tileid="302" duration="180" />
   <frame tileid="303" duration="180" />
  </animation>
 </tile>
 <tile id="304">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="304" duration="180" />
   <frame tileid="305" duration="180" />
   <frame tileid="306" duration="180" />
   <frame tileid="307" duration="180" />
  </animation>
 </tile>
 <tile id="308">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="308" duration="180" />
   <frame tileid="309" duration="180" />
   <frame tileid="310" duration="180" />
   <frame tileid="311" duration="180" />
  </animation>
 </tile>
 <tile id="312">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="312" duration="180" />
   <frame tileid="313" duration="180" />
   <frame tileid="314" duration="180" />
   <frame tileid="315" duration="180" />
  </animation>
 </tile>
 <tile id="316">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="316" duration="180" />
   <frame tileid="317" duration="180" />
   <frame tileid="318" duration="180" />
   <frame tileid="319" duration="180" />
  </animation>
 </tile>
 <tile id="329">
  <animation>
   <frame tileid="329" duration="180" />
   <frame tileid="330" duration="180" />
   <frame tileid="331" duration="180" />
   <frame tileid="332" duration="180" />
  </animation>
 </tile>
 <tile id="333">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="333" duration="180" />
   <frame tileid="334" duration="180" />
   <frame tileid="335" duration="180" />
   <frame tileid="336" duration="180" />
  </animation>
 </tile>
 <tile id="337">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="337" duration="180" />
   <frame tileid="338" duration="180" />
   <frame tileid="339" duration="180" />
   <frame tileid="340" duration="180" />
  </animation>
 </tile>
 <tile id="341">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="341" duration="180" />
   <frame tileid="342" duration="180" />
   <frame tileid="343" duration="180" />
   <frame tileid="344" duration="180" />
  </animation>
 </tile>
 <tile id="345">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="345" duration="180" />
   <frame tileid="346" duration="180" />
   <frame tileid="347" duration="180" />
   <frame tileid="348" duration="180" />
  </animation>
 </tile>
 <tile id="349">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="349" duration="180" />
   <frame tileid="350" duration="180" />
   <frame tileid="351" duration="180" />
   <frame tileid="352" duration="180" />
  </animation>
 </tile>
 <tile id="353">
  <animation>
   <frame tileid="353" duration="180" />
   <frame tileid="354" duration="180" />
   <frame tileid="355" duration="180" />
   <frame tileid="356" duration="180" />
  </animation>
 </tile>
 <tile id="364">
  <animation>
   <frame tileid="364" duration="180" />
   <frame tileid="365" duration="180" />
   <frame tileid="366" duration="180" />
   <frame tileid="367" duration="180" />
  </animation>
 </tile>
 <tile id="368">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="368" duration="180" />
   <frame tileid="369" duration="180" />
   <frame tileid="370" duration="180" />
   <frame tileid="371" duration="180" />
  </animation>
 </tile>
 <tile id="372">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="372" duration="180" />
   <frame tileid="373" duration="180" />
   <frame tileid="374" duration="180" />
   <frame tileid="375" duration="180" />
  </animation>
 </tile>
 <tile id="376">
  <animation>
   <frame tileid="376" duration="180" />
   <frame tileid="377" duration="180" />
   <frame tileid="378" duration="180" />
   <frame tileid="379" duration="180" />
  </animation>
 </tile>
 <tile id="396">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="396" duration="180" />
   <frame tileid="397" duration="180" />
   <frame tileid="398" duration="180" />
   <frame tileid="399" duration="180" />
  </animation>
 </tile>
 <tile id="400">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="400" duration="180" />
   <frame tileid="401" duration="180" />
   <frame tileid="402" duration="180" />
   <frame tileid="403" duration="180" />
  </animation>
 </tile>
 <tile id="419">
  <animation>
   <frame tileid="419" duration="180" />
   <frame tileid="420" duration="180" />
   <frame tileid="421" duration="180" />
   <frame tileid="422" duration="180" />
  </animation>
 </tile>
 <tile id="423">
  <animation>
   <frame tileid="423" duration="180" />
   <frame tileid="424" duration="180" />
   <frame tileid="425" duration="180" />
   <frame tileid="426" duration="180" />
  </animation>
 </tile>
 <tile id="457">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="457" duration="180" />
   <frame tileid="458" duration="180" />
   <frame tileid="459" duration="180" />
   <frame tileid="460" duration="180" />
  </animation>
 </tile>
 <tile id="461">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="461" duration="180" />
   <frame tileid="462" duration="180" />
   <frame tileid="463" duration="180" />
   <frame tileid="464" duration="180" />
  </animation>
 </tile>
</tileset>

<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cliffs" tilewidth="16" tileheight="16" tilecount="400" columns="16">
 <image source="cliffs.png" width="256" height="400" />
 <tile id="131">
  <animation>
   <frame tileid="131" duration="110" />
   <frame tileid="132" duration="110" />
   <frame tileid="133" duration="110" />
   <frame tileid="134" duration="110" />
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="110" />
   <frame tileid="136" duration="110" />
   <frame tileid="137" duration="110" />
   <frame tileid="138" duration="110" />
  </animation>
 </tile>
 <tile id="166">
  <animation>
   <frame tileid="166" duration="110" />
   <frame tileid="167" duration="110" />
   <frame tileid="168" duration="110" />
   <frame tileid="169" duration="110" />
  </animation>
 </tile>
 <tile id="170">
  <animation>
   <frame tileid="170" duration="110" />
   <frame tileid="171" duration="110" />
   <frame tileid="172" duration="110" />
   <frame tileid="173" duration="110" />
  </animation>
 </tile>
 <tile id="202">
  <animation>
   <frame tileid="202" duration="110" />
   <frame tileid="203" duration="110" />
   <frame tileid="204" duration="110" />
   <frame tileid="205" duration="110" />
  </animation>
 </tile>
 <tile id="206">
  <animation>
   <frame tileid="206" duration="110" />
   <frame tileid="207" duration="110" />
   <frame tileid="208" duration="110" />
   <frame tileid="209" duration="110" />
  </animation>
 </tile>
 <tile id="240">
  <animation>
   <frame tileid="240" duration="110" />
   <frame tileid="241" duration="110" />
   <frame tileid="242" duration="110" />
   <frame tileid="243" duration="110" />
  </animation>
 </tile>
 <tile id="244">
  <animation>
   <frame tileid="244" duration="110" />
   <frame tileid="245" duration="110" />
   <frame tileid="246" duration="110" />
   <frame tileid="247" duration="110" />
  </animation>
 </tile>
 <tile id="269">
  <animation>
   <frame tileid="269" duration="110" />
   <frame tileid="270" duration="110" />
   <frame tileid="271" duration="110" />
   <frame tileid="272" duration="110" />
  </animation>
 </tile>
 <tile id="273">
  <animation>
   <frame tileid="273" duration="110" />
   <frame tileid="274" duration="110" />
   <frame tileid="275" duration="110" />
   <frame tileid="276" duration="110" />
  </animation>
 </tile>
 <tile id="288">
  <animation>
   <frame tileid="288" duration="110" />
   <frame tileid="289" duration="110" />
   <frame tileid="290" duration="110" />
   <frame tileid="291" duration="110" />
  </animation>
 </tile>
 <tile id="292">
  <animation>
   <frame tileid="292" duration="110" />
   <frame tileid="293" duration="110" />
   <frame tileid="294" duration="110" />
   <frame tileid="295" duration="110" />
  </animation>
 </tile>
 <tile id="309">
  <animation>
   <frame tileid="309" duration="110" />
   <frame tileid="310" duration="110" />
   <frame tileid="311" duration="110" />
   <frame tileid="312" duration="110" />
  </animation>
 </tile>
 <tile id="313">
  <animation>
   <frame tileid="313" duration="110" />
   <frame tileid="314" duration="110" />
   <frame tileid="315" duration="110" />
   <frame tileid="316" duration="110" />
  </animation>
 </tile>
</tileset>

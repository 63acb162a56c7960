<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cliffs" tilewidth="16" tileheight="16" tilecount="432" columns="16">
 <image source="cliffs.png" width="256" height="432" />
 <tile id="135">
  <animation>
   <frame tileid="135" duration="110" />
   <frame tileid="136" duration="110" />
   <frame tileid="137" duration="110" />
   <frame tileid="138" duration="110" />
  </animation>
 </tile>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="110" />
   <frame tileid="140" duration="110" />
   <frame tileid="141" duration="110" />
   <frame tileid="142" duration="110" />
  </animation>
 </tile>
 <tile id="168">
  <animation>
   <frame tileid="168" duration="110" />
   <frame tileid="169" duration="110" />
   <frame tileid="170" duration="110" />
   <frame tileid="171" duration="110" />
  </animation>
 </tile>
 <tile id="172">
  <animation>
   <frame tileid="172" duration="110" />
   <frame tileid="173" duration="110" />
   <frame tileid="174" duration="110" />
   <frame tileid="175" duration="110" />
  </animation>
 </tile>
 <tile id="204">
  <animation>
   <frame tileid="204" duration="110" />
   <frame tileid="205" duration="110" />
   <frame tileid="206" duration="110" />
   <frame tileid="207" duration="110" />
  </animation>
 </tile>
 <tile id="208">
  <animation>
   <frame tileid="208" duration="110" />
   <frame tileid="209" duration="110" />
   <frame tileid="210" duration="110" />
   <frame tileid="211" duration="110" />
  </animation>
 </tile>
 <tile id="242">
  <animation>
   <frame tileid="242" duration="110" />
   <frame tileid="243" duration="110" />
   <frame tileid="244" duration="110" />
   <frame tileid="245" duration="110" />
  </animation>
 </tile>
 <tile id="246">
  <animation>
   <frame tileid="246" duration="110" />
   <frame tileid="247" duration="110" />
   <frame tileid="248" duration="110" />
   <frame tileid="249" duration="110" />
  </animation>
 </tile>
 <tile id="278">
  <animation>
   <frame tileid="278" duration="110" />
   <frame tileid="279" duration="110" />
   <frame tileid="280" duration="110" />
   <frame tileid="281" duration="110" />
  </animation>
 </tile>
 <tile id="282">
  <animation>
   <frame tileid="282" duration="110" />
   <frame tileid="283" duration="110" />
   <frame tileid="284" duration="110" />
   <frame tileid="285" duration="110" />
  </animation>
 </tile>
 <tile id="307">
  <animation>
   <frame tileid="307" duration="110" />
   <frame tileid="308" duration="110" />
   <frame tileid="309" duration="110" />
   <frame tileid="310" duration="110" />
  </animation>
 </tile>
 <tile id="311">
  <animation>
   <frame tileid="311" duration="110" />
   <frame tileid="312" duration="110" />
   <frame tileid="313" duration="110" />
   <frame tileid="314" duration="110" />
  </animation>
 </tile>
 <tile id="330">
  <animation>
   <frame tileid="330" duration="110" />
   <frame tileid="331" duration="110" />
   <frame tileid="332" duration="110" />
   <frame tileid="333" duration="110" />
  </animation>
 </tile>
 <tile id="334">
  <animation>
   <frame tileid="334" duration="110" />
   <frame tileid="335" duration="110" />
   <frame tileid="336" duration="110" />
   <frame tileid="337" duration="110" />
  </animation>
 </tile>
</tileset>

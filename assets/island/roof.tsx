<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="roof" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="roof.png" width="256" height="112" />
 <tile id="53">
  <animation>
   <frame tileid="53" duration="180" />
   <frame tileid="54" duration="180" />
   <frame tileid="55" duration="180" />
   <frame tileid="56" duration="180" />
  </animation>
 </tile>
 <tile id="57">
  <animation>
   <frame tileid="57" duration="180" />
   <frame tileid="58" duration="180" />
   <frame tileid="59" duration="180" />
   <frame tileid="60" duration="180" />
  </animation>
 </tile>
 <tile id="61">
  <animation>
   <frame tileid="61" duration="180" />
   <frame tileid="62" duration="180" />
   <frame tileid="63" duration="180" />
   <frame tileid="64" duration="180" />
  </animation>
 </tile>
 <tile id="65">
  <animation>
   <frame tileid="65" duration="180" />
   <frame tileid="66" duration="180" />
   <frame tileid="67" duration="180" />
   <frame tileid="68" duration="180" />
  </animation>
 </tile>
 <tile id="70">
  <animation>
   <frame tileid="70" duration="180" />
   <frame tileid="71" duration="180" />
   <frame tileid="72" duration="180" />
   <frame tileid="73" duration="180" />
  </animation>
 </tile>
</tileset>

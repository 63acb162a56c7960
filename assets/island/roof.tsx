<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="roof" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="roof.png" width="256" height="96" />
 <tile id="51">
  <animation>
   <frame tileid="51" duration="180" />
   <frame tileid="52" duration="180" />
   <frame tileid="53" duration="180" />
   <frame tileid="54" duration="180" />
  </animation>
 </tile>
 <tile id="55">
  <animation>
   <frame tileid="55" duration="180" />
   <frame tileid="56" duration="180" />
   <frame tileid="57" duration="180" />
   <frame tileid="58" duration="180" />
  </animation>
 </tile>
 <tile id="59">
  <animation>
   <frame tileid="59" duration="180" />
   <frame tileid="60" duration="180" />
   <frame tileid="61" duration="180" />
   <frame tileid="62" duration="180" />
  </animation>
 </tile>
 <tile id="63">
  <animation>
   <frame tileid="63" duration="180" />
   <frame tileid="64" duration="180" />
   <frame tileid="65" duration="180" />
   <frame tileid="66" duration="180" />
  </animation>
 </tile>
 <tile id="68">
  <animation>
   <frame tileid="68" duration="180" />
   <frame tileid="69" duration="180" />
   <frame tileid="70" duration="180" />
   <frame tileid="71" duration="180" />
  </animation>
 </tile>
</tileset>

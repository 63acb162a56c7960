<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cellar" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="cellar.png" width="256" height="128" />
 <tile id="0">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="40">
  <animation>
   <frame tileid="40" duration="130" />
   <frame tileid="41" duration="130" />
   <frame tileid="42" duration="130" />
   <frame tileid="43" duration="130" />
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="130" />
   <frame tileid="45" duration="130" />
   <frame tileid="46" duration="130" />
   <frame tileid="47" duration="130" />
  </animation>
 </tile>
 <tile id="53">
  <animation>
   <frame tileid="53" duration="130" />
   <frame tileid="54" duration="130" />
   <frame tileid="55" duration="130" />
   <frame tileid="56" duration="130" />
  </animation>
 </tile>
 <tile id="58">
  <animation>
   <frame tileid="58" duration="130" />
   <frame tileid="59" duration="130" />
   <frame tileid="60" duration="130" />
   <frame tileid="61" duration="130" />
  </animation>
 </tile>
 <tile id="62">
  <animation>
   <frame tileid="62" duration="130" />
   <frame tileid="63" duration="130" />
   <frame tileid="64" duration="130" />
   <frame tileid="65" duration="130" />
  </animation>
 </tile>
 <tile id="71">
  <animation>
   <frame tileid="71" duration="130" />
   <frame tileid="72" duration="130" />
   <frame tileid="73" duration="130" />
   <frame tileid="74" duration="130" />
  </animation>
 </tile>
 <tile id="75">
  <animation>
   <frame tileid="75" duration="130" />
   <frame tileid="76" duration="130" />
   <frame tileid="77" duration="130" />
   <frame tileid="78" duration="130" />
  </animation>
 </tile>
 <tile id="79">
  <animation>
   <frame tileid="79" duration="130" />
   <frame tileid="80" duration="130" />
   <frame tileid="81" duration="130" />
   <frame tileid="82" duration="130" />
  </animation>
 </tile>
 <tile id="83">
  <animation>
   <frame tileid="83" duration="130" />
   <frame tileid="84" duration="130" />
   <frame tileid="85" duration="130" />
   <frame tileid="86" duration="130" />
  </animation>
 </tile>
 <tile id="103">
  <animation>
   <frame tileid="103" duration="130" />
   <frame tileid="104" duration="130" />
   <frame tileid="105" duration="130" />
   <frame tileid="106" duration="130" />
  </animation>
 </tile>
 <tile id="107">
  <animation>
   <frame tileid="107" duration="130" />
   <frame tileid="108" duration="130" />
   <frame tileid="109" duration="130" />
   <frame tileid="110" duration="130" />
  </animation>
 </tile>
</tileset>

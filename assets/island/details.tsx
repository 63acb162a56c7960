<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="details" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="details.png" width="256" height="128" />
 <tile id="2">
  <animation>
   <frame tileid="2" duration="240" />
   <frame tileid="3" duration="240" />
   <frame tileid="4" duration="240" />
   <frame tileid="5" duration="240" />
  </animation>
 </tile>
 <tile id="6">
  <animation>
   <frame tileid="6" duration="240" />
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
   <frame tileid="9" duration="240" />
  </animation>
 </tile>
 <tile id="11">
  <animation>
   <frame tileid="11" duration="240" />
   <frame tileid="12" duration="240" />
   <frame tileid="13" duration="240" />
   <frame tileid="14" duration="240" />
  </animation>
 </tile>
 <tile id="15">
  <animation>
   <frame tileid="15" duration="240" />
   <frame tileid="16" duration="240" />
   <frame tileid="17" duration="240" />
   <frame tileid="18" duration="240" />
  </animation>
 </tile>
 <tile id="19">
  <animation>
   <frame tileid="19" duration="240" />
   <frame tileid="20" duration="240" />
   <frame tileid="21" duration="240" />
   <frame tileid="22" duration="240" />
  </animation>
 </tile>
 <tile id="24">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="31">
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
   <frame tileid="40" duration="240" />
   <frame tileid="41" duration="240" />
   <frame tileid="42" duration="240" />
   <frame tileid="43" duration="240" />
  </animation>
 </tile>
 <tile id="44">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="46">
  <animation>
   <frame tileid="46" duration="240" />
   <frame tileid="47" duration="240" />
   <frame tileid="48" duration="240" />
   <frame tileid="49" duration="240" />
  </animation>
 </tile>
 <tile id="51">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="66" duration="240" />
   <frame tileid="67" duration="240" />
   <frame tileid="68" duration="240" />
   <frame tileid="69" duration="240" />
  </animation>
 </tile>
 <tile id="67">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="70" duration="240" />
   <frame tileid="71" duration="240" />
   <frame tileid="72" duration="240" />
   <frame tileid="73" duration="240" />
  </animation>
 </tile>
 <tile id="71">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="80">
  <animation>
   <frame tileid="80" duration="240" />
   <frame tileid="81" duration="240" />
   <frame tileid="82" duration="240" />
   <frame tileid="83" duration="240" />
  </animation>
 </tile>
 <tile id="84">
  <animation>
   <frame tileid="84" duration="240" />
   <frame tileid="85" duration="240" />
   <frame tileid="86" duration="240" />
   <frame tileid="87" duration="240" />
  </animation>
 </tile>
 <tile id="89">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="103">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="104">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="105">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="107">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="116">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="117">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="118">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="119">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
</tileset>

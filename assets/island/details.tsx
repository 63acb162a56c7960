<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="details" tilewidth="16" tileheight="16" tilecount="128" columns="16">
 <image source="details.png" width="256" height="128" />
 <tile id="1">
  <animation>
   <frame tileid="1" duration="240" />
   <frame tileid="2" duration="240" />
   <frame tileid="3" duration="240" />
   <frame tileid="4" duration="240" />
  </animation>
 </tile>
 <tile id="7">
  <animation>
   <frame tileid="7" duration="240" />
   <frame tileid="8" duration="240" />
   <frame tileid="9" duration="240" />
   <frame tileid="10" duration="240" />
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
 <tile id="16">
  <animation>
   <frame tileid="16" duration="240" />
   <frame tileid="17" duration="240" />
   <frame tileid="18" duration="240" />
   <frame tileid="19" duration="240" />
  </animation>
 </tile>
 <tile id="20">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="23">
  <animation>
   <frame tileid="23" duration="240" />
   <frame tileid="24" duration="240" />
   <frame tileid="25" duration="240" />
   <frame tileid="26" duration="240" />
  </animation>
 </tile>
 <tile id="27">
  <animation>
   <frame tileid="27" duration="240" />
   <frame tileid="28" duration="240" />
   <frame tileid="29" duration="240" />
   <frame tileid="30" duration="240" />
  </animation>
 </tile>
 <tile id="31">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="36">
  <animation>
   <frame tileid="36" duration="240" />
   <frame tileid="37" duration="240" />
   <frame tileid="38" duration="240" />
   <frame tileid="39" duration="240" />
  </animation>
 </tile>
 <tile id="48">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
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
 <tile id="60">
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
  <animation>
   <frame tileid="65" duration="240" />
   <frame tileid="66" duration="240" />
   <frame tileid="67" duration="240" />
   <frame tileid="68" duration="240" />
  </animation>
 </tile>
 <tile id="69">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
  <animation>
   <frame tileid="69" duration="240" />
   <frame tileid="70" duration="240" />
   <frame tileid="71" duration="240" />
   <frame tileid="72" duration="240" />
  </animation>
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
 <tile id="96">
  <properties>
   <property name="solid" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="100">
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
 <tile id="106">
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
 <tile id="115">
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
</tileset>

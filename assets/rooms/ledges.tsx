<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ledges" tilewidth="16" tileheight="16" tilecount="48" columns="16">
 <image source="ledges.png" width="256" height="48" />
 <tile id="36">
  <animation>
   <frame tileid="36" duration="130" />
   <frame tileid="37" duration="130" />
   <frame tileid="38" duration="130" />
   <frame tileid="39" duration="130" />
  </animation>
 </tile>
 <wangsets>
  <wangset name="Ground" type="edge" tile="-1">
   <wangcolor name="Earth" color="#8a5742" tile="-1" probability="1" />
   <wangcolor name="Rock" color="#444263" tile="-1" probability="1" />
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="17" wangid="2,0,0,0,0,0,0,0" />
   <wangtile tileid="18" wangid="0,0,2,0,0,0,0,0" />
   <wangtile tileid="19" wangid="2,0,2,0,0,0,0,0" />
   <wangtile tileid="20" wangid="0,0,0,0,2,0,0,0" />
   <wangtile tileid="21" wangid="2,0,0,0,2,0,0,0" />
   <wangtile tileid="22" wangid="0,0,2,0,2,0,0,0" />
   <wangtile tileid="23" wangid="2,0,2,0,2,0,0,0" />
   <wangtile tileid="24" wangid="0,0,0,0,0,0,2,0" />
   <wangtile tileid="25" wangid="2,0,0,0,0,0,2,0" />
   <wangtile tileid="26" wangid="0,0,2,0,0,0,2,0" />
   <wangtile tileid="27" wangid="2,0,2,0,0,0,2,0" />
   <wangtile tileid="28" wangid="0,0,0,0,2,0,2,0" />
   <wangtile tileid="29" wangid="2,0,0,0,2,0,2,0" />
   <wangtile tileid="30" wangid="0,0,2,0,2,0,2,0" />
   <wangtile tileid="31" wangid="2,0,2,0,2,0,2,0" />
  </wangset>
 </wangsets>
</tileset>

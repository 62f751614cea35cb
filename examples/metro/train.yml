# 地铁问询台，使用 Rasa 的 YAML 格式。每个意图请写十条以上说法不同的例句。
# 实体标注为 [文本](类型)，不需要分词，也不需要空格。
version: "3.1"
nlu:
- intent: 问候
  examples: |
    - 你好
    - 您好
    - 早上好
    - 晚上好
    - 嗨
    - 哈喽
    - 在吗
    - 你好，有人在吗
    - 下午好
    - 您好，打扰一下

# 角色（role）用来区分同一类型的两个实体。
- intent: 查路线
  examples: |
    - 从[龙翔桥]{"entity": "station", "role": "from"}到[火车东站]{"entity": "station", "role": "to"}怎么走
    - 去[西湖]{"entity": "station", "role": "to"}坐几号线
    - 我在[武林广场]{"entity": "station", "role": "from"}，怎么去[萧山机场]{"entity": "station", "role": "to"}
    - [凤起路]{"entity": "station", "role": "from"}到[市民中心]{"entity": "station", "role": "to"}要换乘吗
    - 帮我查一下从[客运中心]{"entity": "station", "role": "from"}去[湘湖]{"entity": "station", "role": "to"}的路线
    - 到[钱江路]{"entity": "station", "role": "to"}应该怎么坐车
    - 我想从[东站]{"entity": "station", "role": "from"}坐地铁到[龙翔桥]{"entity": "station", "role": "to"}
    - 从[西湖]{"entity": "station", "role": "from"}出发去[良渚]{"entity": "station", "role": "to"}在哪里换乘
    - 怎么坐地铁去[武林广场]{"entity": "station", "role": "to"}
    - [机场]{"entity": "station", "role": "from"}到[凤起路]{"entity": "station", "role": "to"}最快的路线
    - 请问去[奥体中心]{"entity": "station", "role": "to"}怎么走
    - 从[市民中心]{"entity": "station", "role": "from"}怎么到[客运中心]{"entity": "station", "role": "to"}

- intent: 查票价
  examples: |
    - 从[西湖]{"entity": "station", "role": "from"}到[萧山机场]{"entity": "station", "role": "to"}多少钱
    - 去[火车东站]{"entity": "station", "role": "to"}的票价是多少
    - [湘湖]{"entity": "station", "role": "from"}到[武林广场]{"entity": "station", "role": "to"}要几块钱
    - 地铁票怎么收费
    - 单程票多少钱一张
    - 从[良渚]{"entity": "station", "role": "from"}坐到[钱江路]{"entity": "station", "role": "to"}车费多少
    - 儿童需要买票吗
    - 一日票的价格是多少
    - 学生票有优惠吗
    - 从[凤起路]{"entity": "station", "role": "from"}去[东站]{"entity": "station", "role": "to"}要花多少钱
    - 老人坐地铁免费吗

- intent: 查首末班
  examples: |
    - [1号线](line)末班车是几点
    - [龙翔桥](station)的首班车几点开
    - 地铁早上几点开始运营
    - [2号线](line)晚上几点停运
    - [火车东站](station)最后一班车是什么时候
    - [一号线](line)最早一班几点
    - 周末运营到几点
    - [武林广场](station)末班车时间
    - [19号线](line)的首末班时间
    - 晚上十一点还有车吗
    - [西湖](station)几点关门

- intent: 失物招领
  examples: |
    - 我的包落在车上了
    - 我在[凤起路](station)丢了手机
    - 失物招领处在哪里
    - 钱包掉在[5号线](line)上了怎么办
    - 有人捡到一把雨伞吗
    - 东西丢了应该找谁
    - 我把行李忘在[客运中心](station)了
    - 身份证在地铁里丢了
    - 我捡到一个钱包，交到哪里
    - 耳机落在[二号线](line)车厢里了

- intent: 查设施
  examples: |
    - [西湖](station)有洗手间吗
    - [市民中心](station)的电梯在哪里
    - 站里有没有母婴室
    - [火车东站](station)可以寄存行李吗
    - 厕所在哪边
    - [钱江路](station)有无障碍通道吗
    - 哪个出口有直梯
    - 车站里有充电宝吗
    - [萧山机场](station)有没有便利店
    - [湘湖](station)的卫生间在哪

# 列表中的值即使没有出现在例句里也能识别。
- lookup: station
  examples: |
    - 奥体中心
    - 滨和路
    - 城站
    - 凤起路
    - 火车东站
    - 江陵路
    - 客运中心
    - 良渚
    - 龙翔桥
    - 钱江路
    - 市民中心
    - 武林广场
    - 西湖
    - 湘湖
    - 萧山机场

- regex: line
  examples: |
    - [0-9一二三四五六七八九十]{1,2}号线

# 这些写法的实体会得到同一个值。
- synonym: 火车东站
  examples: |
    - 东站

- synonym: 萧山机场
  examples: |
    - 机场

- synonym: 1号线
  examples: |
    - 一号线

- synonym: 2号线
  examples: |
    - 二号线

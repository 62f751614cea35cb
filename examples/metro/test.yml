# 用来评估模型的例句，不要放进训练数据。
version: "3.1"
nlu:
- intent: 问候
  examples: |
    - 你好呀
    - 嗨，早上好

- intent: 查路线
  examples: |
    - 从[城站]{"entity": "station", "role": "from"}到[江陵路]{"entity": "station", "role": "to"}怎么走
    - 去[滨和路]{"entity": "station", "role": "to"}要坐哪条线
    - 我想从[良渚]{"entity": "station", "role": "from"}去[西湖]{"entity": "station", "role": "to"}，怎么换乘

- intent: 查票价
  examples: |
    - 从[滨和路]{"entity": "station", "role": "from"}到[城站]{"entity": "station", "role": "to"}多少钱
    - 去[机场]{"entity": "station", "role": "to"}票价多少
    - 小孩要买票吗

- intent: 查首末班
  examples: |
    - [4号线](line)首班车几点
    - [江陵路](station)末班车是几点
    - 地铁晚上运营到几点

- intent: 失物招领
  examples: |
    - 我的手机落在[6号线](line)上了
    - 我在[城站](station)丢了钱包

- intent: 查设施
  examples: |
    - [江陵路](station)有卫生间吗
    - [奥体中心](station)有没有电梯

# 无关的话，模型应当拒识。
- intent: nlu_fallback
  examples: |
    - 给我讲个笑话
    - 红烧肉的做法
    - 播放轻音乐

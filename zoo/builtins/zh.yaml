# language.py describes this format.
ignore: [下周, 上周, 本周, 下週, 上週, 本週]
words:
  from: 从|從
  to: 到|至|~
  beginning: 初
  end: 底|末
  end of the month: 月底|月末
  beginning of the month: 月初
  end of the year: 年底|年末
  beginning of the year: 年初
  spring: 春天|春季
  summer: 夏天|夏季
  autumn: 秋天|秋季
  winter: 冬天|冬季
  december 25th: 圣诞节|聖誕節
  beijing time: 北京时间
  "": 的|个|個|在|于|大约|左右|整|钟|鐘
  二: 两|兩
  万: 萬
  today: 今天|今日
  tomorrow: 明天|明日
  day after tomorrow: 后天|後天
  in 3 days: 大后天|大後天
  this night: 今晚
  this morning: 今早
  tomorrow night: 明晚
  tomorrow morning: 明早
  yesterday night: 昨晚
  monday: 周一|週一|星期一|礼拜一|禮拜一
  tuesday: 周二|週二|星期二|礼拜二|禮拜二
  wednesday: 周三|週三|星期三|礼拜三|禮拜三
  thursday: 周四|週四|星期四|礼拜四|禮拜四
  friday: 周五|週五|星期五|礼拜五|禮拜五
  saturday: 周六|週六|星期六|礼拜六|禮拜六
  sunday: 周日|週日|周天|星期日|星期天|礼拜天|礼拜日|禮拜天
  weekend: 周末|週末
  this: 这|這|本
  next: 下|未来|接下来
  last: 上|过去|最近
  weeks: 周|週|星期|礼拜|禮拜
  months: 个月|個月
  hours: 小时|小時|钟头
  minutes: 分钟|分鐘|分
  seconds: 秒|秒钟|秒鐘
  morning: 早上|上午|早晨|清晨
  am: 凌晨
  afternoon: 下午
  evening: 傍晚
  night: 晚上|夜里|半夜
  noon: 中午|正午
  midnight: 午夜
  now: 现在|現在|马上
  later: 后|後|以后|之后|以後|之後
  ago: 前|以前|之前
  half: 半
  quarter: 一刻
  3 quarters: 三刻
  minus: 负|負
  点: 點|点钟|點鐘|时|時
  号: 號|日
only:
  number:
    rules:
      '^(\d+) ?点 ?(\d)(?: (\d))?$': '\1.\2\3'
  ordinal:
    rules:
      '^第? ?(\d+)(?:th)? ?[名位首次条项]?$': '\1th'
  duration:
    rules:
      '^quarter$': '15 minutes'
rules:
  '(\d) (\d) (\d) (\d) years': '\1\2\3\4 years'
  '(next|last|this) (\w+day)': '\1 week \2'
  '(\d+) half': '\1 and half'
  '(hours|minutes|days|years) half': '\1 and half'
  '(\d+) ?号': '\1th'
  '(\d+) ?点 ?half': '\1:30'
  '(\d+) ?点 ?3 quarters': '\1:45'
  '(\d+) ?点 ?quarter': '\1:15'
  '(\d+) ?点 ?(\d\d)(?: minutes)?': '\1:\2'
  '(\d+) ?点 ?(?:0 ?)?(\d)(?: minutes)?': '\1:0\2'
  '(\d+) ?点': \1 o'clock
  '^(?!\d+ \w+s )(.+) ago$(?<!s ago)(?<!half ago)': 'before \1'
  '^(?!\d+ \w+s )(.+) later$(?<!s later)(?<!half later)': 'after \1'
  '^to ': 'until '
  '^(.+) (beginning|end)$': '\2 of \1'
spelled:
  digits:
    "1": 幺
    "0": 〇
  phone:
    "+": 加
  address:
    "@": 艾特
    ".": 点|點
units:
  money:
    CNY: 元|块|块钱|塊|塊錢|圆|¥|rmb
    USD: 美金
  percentage:
    "": 百分之
  temperature:
    "": 度
  quantity:
    kilogram: 公斤
    kilometer: 公里
cues:
  past: (?<![好行为算够])了|[去买来看到]过
  future: 要|想|将|会|提醒|预[订定约]
  morning: 早上|上午|早餐|早饭
  evening: 晚
  waking: 叫醒|叫我|起床|闹钟|鬧鐘
  to: 到|至
  and: 和|或|或者
  ending: 退房|返回|返程|结束|入住
  move: 改|推迟|提前|挪
  moved_to: 到$|成$
  below_zero: ^零下
samples:
  ordinal:
    "{ordinal 1-10}|{ordinal 1-10}个|第{digits 1-30}个|{ordinal 11-30}": 80
  date:
    明天|今天: 44
    后天|昨天|下周|这个周末|下个月: 20
    周{words 1-6}|星期{words 1-6}|下周{words 1-6}|这周{words 1-6}|周日|星期天: 60
    "{digits 1-12}月{digits 1-28}日|{digits 1-12}月{digits 1-28}号|{words 1-12}月{words 1-28}号|{written_date}": 48
    "{n 3-10}天后|{n 1-28}号": 10
  time:
    "{n 3-12}点|{n 3-12}点半|{digits 5-23}:{minutes}|{n 3-12}点{n 10-55}分": 72
    早上{n 5-9}点|上午{n 8-11}点|下午{n 3-6}点|晚上{n 7-11}点|早上{n 5-9}点半|下午两点: 60
    中午|中午十二点|两点|{words 3-12}点一刻: 12
  datetime:
    "{date}": 60
    "{time}": 50
    明天{time}|周{words 1-6}{time}|今天{time}: 54
    今晚|明天早上|明天下午|今天晚上|今晚{n 7-11}点|现在: 24
    "{n 3-59}分钟后|{n 3-12}小时后|半小时后|一个小时以后": 20
  duration:
    "{n 3-15}分钟|{n 16-90}分钟|{n 3-12}个小时|{n 5-90}秒": 80
    "{n 3-14}天|{n 3-6}周|{n 3-11}个月|{n 3-5}小时{n 5-55}分钟": 28
    一个小时|半小时|半个小时|一分钟|两分钟|两个小时|一个半小时: 21
  money:
    "{n 3-100}元|{n 3-100}块|{digits 10-5000}元|{n 3-100}块钱|¥{digits 10-900}|{n 3-100}美元": 90
  date_range:
    "{digits 1-12}月{digits 1-9}日到{digits 10-28}日|周{words 1-3}到周{words 4-6}|周{words 1-6}之前": 24
  time_range:
    "下午{digits 1-3}点到{digits 4-6}点|{digits 3-9}点以后": 20
  date_ends:
    "{digits 1-12}月{digits 1-12}日-{digits 13-28}日": 40

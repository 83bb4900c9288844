# language.py describes this format.
words:
  since: から|以降
  until: まで
  by: までに
  to: 〜|~
  beginning: 上旬|初め
  middle: 中旬
  end: 下旬|末
  end of the month: 月末|今月末
  end of the year: 年末
  last: 過去|直近
  spring: 春
  summer: 夏
  autumn: 秋
  winter: 冬
  december 25th: クリスマス
  december 31st: 大晦日
  "": の|に|は|約|頃|ごろ|くらい|ぐらい|ちょうど|間
  today: 今日|きょう|本日
  tomorrow: 明日|あした|あす
  day after tomorrow: 明後日|あさって
  yesterday: 昨日|きのう
  day before yesterday: 一昨日|おととい
  this night: 今夜|今晩
  this morning: 今朝
  tomorrow morning: 明朝
  yesterday night: 昨夜
  monday: 月曜日|月曜
  tuesday: 火曜日|火曜
  wednesday: 水曜日|水曜
  thursday: 木曜日|木曜
  friday: 金曜日|金曜
  saturday: 土曜日|土曜
  sunday: 日曜日|日曜
  weekend: 週末
  this weekend: 今週末
  next weekend: 来週末
  next: 次の|今後
  this: 今度の|この
  weeks: 週間
  months: か月|ヶ月|カ月|ケ月|ヵ月|箇月
  hours: 時間
  minutes: 分
  morning: 朝|午前中
  am: 午前
  pm: 午後
  evening: 夕方
  night: 夜|晩
  noon: 正午|昼|お昼
  midnight: 真夜中
  now: 今|今すぐ
  later: 後
  ago: 前
  half: 半
  minus: マイナス
  時: 時
  日: 日
  "1": ひとつ|ひとり
  "2": ふたつ|ふたり
  "3": みっつ
  1st: 最初
only:
  number:
    rules:
      '(\d) ?[つ個人]$': '\1'
  ordinal:
    rules:
      '^第? ?(\d+)(?:th)? ?(?:番目|つ目|個目|番|位)?$': '\1th'
  duration:
    rules:
      '日': ' days '
rules:
  '(\d) (\d) (\d) (\d) years': '\1\2\3\4 years'
  '日 (later|ago)': ' days \1'
  '(hours|minutes|days|years) half': '\1 and half'
  '(\d+) ?日': '\1th '
  '(\d+) ?時 ?half': '\1:30'
  '(\d+) ?時 ?(\d+) minutes ago': '\2 minutes to \1'
  '(\d+) ?時 ?(\d\d) minutes': '\1:\2'
  '(\d+) ?時 ?(\d) minutes': '\1:0\2'
  '(\d+) ?時': \1 o'clock
  '\bpm$': afternoon
  '^(last|next) (\d+)th$': '\1 \2 days'
  '^(.+) since (.+?)(?: until)?$': 'from \1 to \2'
  '^(.+) since$': 'from \1'
  '^(.+) (until|by)$': '\2 \1'
  '^(.+) (beginning|middle|end)$': '\2 of \1'
spelled:
  digits:
    "0": ゼロ|まる|〇
    "-": の
  phone:
    "+": プラス
  address:
    "@": アットマーク|アット
    ".": ドット
    "-": ハイフン
    "/": スラッシュ
units:
  money:
    JPY: 円
    USD: ドル
  temperature:
    "": 度
cues:
  past: (?:した|った|れた|んだ)(?!い|ら)
  future: 予約|予定|たい
  morning: 朝
  evening: 夜|晩|夕食|ディナー
  waking: 起こ|起き|アラーム|目覚まし
  to: から
  and: と|か
  ending: から|チェックイン
  move: 変更|変え|ずら|延期
  moved_to: を$|から$
  below_zero: ^(?:氷点下|零下)
samples:
  ordinal:
    "{n 1-10}番目|{n 1-9}つ目|第{n 1-10}|{n 11-30}番目": 80
  date:
    明日|今日: 44
    明後日|あした|昨日|来週|今週末|来月: 24
    "{weekday}|{weekday}|来週の{weekday}|今週の{weekday}": 60
    "{digits 1-12}月{digits 1-28}日|{words 1-12}月{words 1-28}日|{written_date}": 45
    "{n 2-10}日後|{digits 1-28}日": 10
  time:
    "{n 1-12}時|{digits 1-23}時|{n 1-12}時半|{digits 5-23}:{minutes}|{digits 1-23}時{digits 5-55}分": 80
    午前{n 5-11}時|午後{n 1-11}時|朝{n 5-9}時|夜{n 7-11}時|朝の{n 5-9}時半: 55
    正午: 3
  datetime:
    "{date}": 60
    "{time}": 50
    明日の{time}|{weekday}の{time}|今日の{time}|明日{time}: 56
    今夜|明日の朝|明日の午後|今日の夕方|今夜{n 7-11}時|今すぐ: 24
    "{n 2-59}分後|{n 1-12}時間後": 20
  duration:
    "{n 1-15}分|{n 16-90}分|{n 1-30}分間|{n 1-12}時間|{n 5-90}秒": 90
    "{n 2-14}日間|{n 1-6}週間|{n 1-11}か月|{n 1-5}時間{n 5-55}分|{n 1-3}時間半": 35
  money:
    "{digits 100-9999}円|{digits 1-90}00円|{words 2-9}千円|¥{digits 100-9999}|{digits 2-100}ドル": 90
  date_range:
    "{digits 1-12}月{digits 1-9}日から{digits 10-28}日まで|{weekday}まで": 24
  time_range:
    "{digits 8-12}時から{digits 13-20}時まで|{digits 8-20}時以降": 20
  date_ends:
    "{digits 1-12}月{digits 1-12}日-{digits 13-28}日": 40

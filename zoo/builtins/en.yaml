# language.py describes this format.
respell:
  '(?<=ty)(?=first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)': ' '
  '(?<=\d) ?second\b(?! last)': ' seconds'
  '\b(?:this )?(?:coming|upcoming|following) (?=(?:week|month|quarter|year)\b)': 'next '
  '-(?=quarter|half)|(?<=half)-|(?<=quarter)-': ' '
  '(?<=[a-z])-(?=thirty|fifteen|forty)': ' '
  '\bw(?:ee)?k[- ]?end\b': weekend
words:
  "": additional|extra|more|all day|approximately
  between: in between
  this night: tonight|tonite
  yesterday night: last night
  tomorrow: tmrw|tmr|tomorow|tommorow|tommorrow|tomorrows
  today: later today|todays|current day
  yesterday: yesterdays
  now: just now|at the moment|atm|immediately|right away|straight away|asap|at present|right this minute|right this second|this instant|at once
  o'clock: o"clock
  noon: midday|mid day|mid-day|the midday|high noon|noonish
  morning: forenoon
  lunchtime: lunch|lunch time
  afternoon: afternoonish
  end of day: eod|end of the day|end of today
  end of the week: eow
  end of the month: eom|month end
  end of the year: eoy|year end
  beginning of the month: bom
  beginning of the year: boy
  year to date: ytd
  month to date: mtd
  autumn: fall
  middle of the week: midweek|mid week|mid-week
  week: wk
  month: mth
  quarter: qtr
  year: yr
  this: this coming|coming|upcoming|current
  last: previous|prior|this past|final
  until: til|untill|up to|up until|no later than|not later than|not after|on or before
  through: thru
  before: earlier than|prior to
  after: later than
  from: starting|starting from|starting at|starting on|beginning from|as of|no earlier than|not before|on or after
  zero: naught|nought|nil
  two: a couple of|couple of|a couple|couple|a pair of|a pair|pair of
  two weeks: a fortnight|fortnight|one fortnight
  one seconds: one second|a second
  december 24th: christmas eve|xmas eve
  december 25th: christmas|christmas day|xmas|xmas day
  december 26th: boxing day
  december 31st: new year's eve|new years eve|nye
  january 1st: new year's day|new years day|new year's|new years|new year
  january 6th: epiphany
  october 31st: halloween|hallowe'en
  february 14th: valentine's day|valentines day|valentine's|valentines
  april 1st: april fools|april fools day|april fool's day|april fools' day
  april 22nd: earth day
  march 8th: international women's day
  november 1st: all saints day|all saints' day
rules:
  "(?<=[a-z])'s\\b": ''
  '\bhalf (\d\d?)(?=$| [a-z])(?! (?:hour|minute|day|week))': 'half past \1'
  '^(?:on )?((?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tomorrow) week$': '1 week from \1'
  '^later this (week|month|year)$': 'rest of this \1'
  '^(.+) at the latest$': 'until \1'
  '^(.+) at the earliest$': 'from \1'
  ' ago today$': ' ago'
  '^in (\d) (\w+days)(?<!\d days)$': '\1 \2 from now'
  '\bin the (am|pm)\b': '\1'
  '\bpast (?=(?:\d+ )?(?:\w*day|week(?:end)?|month|quarter|year|hour|minute|second)s?\b)': 'last '
  '(?<=day) from (?=(?:last|this|next) week$)': ' '
  '\b(early|late) (this|\w+day|tomorrow) (morning|afternoon|evening|night)': '\2 \1 \3'
  '\b(quarter|5|10|20) of (\d\d?)\b': '\1 before \2'
  '^in (\d+)"$': 'in \1 seconds'
  "(\\bin |\\bfor )(\\d+)'(?= |$)": '\1\2 minutes'
only:
  time: &clock
    rules:
      '^((?:at |around )?\d\d?) hundred(?: hours)?$': '\1:00 h'
      '^(?:at )?this time tomorrow$': 1 day from right now
  datetime: *clock
  number:
    words:
      "": nearly|roughly
      one: a single|single
      thousand: grand
      lakh: lakhs|lac|lacs|lkh
      crore: crores|cr|koti
      million: mil|mn|millions
    rules:
      '^((?:minus |negative )?)point (\d+)$': '\g<1>0.\2'
      '(\d) point (?:oh? )(\d+)': '\1.0\2'
      '(\d) (?:point|dot) (\d+)': '\1.\2'
  ordinal:
    rules:
      '(?<=[a-z]) 1$': ''
  duration:
    words:
      seconds: second
      days: night|nights
      "": whole|full|entire
      10 years: a decade
      "1": another
    rules:
      '^(?=(?:minute|hour|day|week|month|year)\b)': '1 '
      '^1 (?=\d+(?![\d/])|half)': ''
      "^(\\d+)'$": '\1 minutes'
      '^(\d+)"$': '\1 seconds'
spelled:
  digits:
    "0": oh|o|naught|nought
    "-": dash|hyphen
  phone:
    "+": plus
    "800": eight hundred
  address:
    "@": at|at sign
    ".": dot|period
    "-": dash|hyphen|minus
    "_": underscore|under score
    "+": plus
    "/": slash|forward slash
    ":": colon
units:
  money:
    USD: bucks|buck
    GBP: quid|sterling|pounds sterling
    GBP/100: p|pence
    INR: rs
    CNY: rmb|yuan
    /100: cent|cents|c|¢
  percentage:
    "": per cent|pct|percents
  temperature:
    "": deg|degs
    celsius: centigrade|degrees centigrade|degrees c|degree c|deg c
    fahrenheit: degrees f|degree f|deg f
  quantity:
    kilogram: kilo|kilos|kgs
    pound: lbs
    kilometer: kms
    kilometer-per-hour: kph|kmh|kilometers an hour
    mile-per-hour: miles an hour
    foot: "'"
    inch: '"'
    square-foot: sqft
    square-meter: sqm
    gigabyte: gig|gigs
cues:
  # The request tells of the past,
  past: >-
    \b(?:did|didn't|was|wasn't|were|weren't|had|happened|history|since)\b
    | \b(?:i|we|you|he|she|they|it|who|that|which)(?:'ve|\shave|\sjust|\salready|\slast|\sonly)?\s
    (?:(?!need|feed|speed|proceed)\w{2,}ed|bought|paid|sent|spent|made|got|went|took|left|lost|came|saw|sold|met|ate|ran|wrote|gave|flew|slept)\b
    | ^(?:my|our|the)\s\w+\s(?:\w{3,}ed|came|broke|left|went)\b
    | \b(?:placed|purchased|received|issued|posted|created|taken|bought)\s(?:on|in|between|from|\|)
  # but asks for something ahead,
  future: >-
    \b(?:will|going\sto|gonna|to\sbe|hoping|wondering|thinking|planning|wanted|decided|hoped|supposed|due
    |book|reserve|reschedule|schedule|remind|booked|reserved|scheduled|planned|have\sgot|got\sto|got\sa)\b | 'll\b | 've\sgot\b
  # or it was only arranged in the past, as in "I ordered a cake for friday".
  arranged: ^(?!.*\b(?:did|was|were|history)\b).*\b(?:for|until|till|by)(?:\sthe)?\s\|$
  # Between clauses.
  pause: '[,.;!?]\s | [,.;!?]$ | \b(?:but|so|because|and\s(?=i\b|we\b|now\b|it\b|would\b|want\b|need\b))\b'
  # What an hour without am or pm is for.
  morning: \b(?:morning|breakfast|sunrise|dawn)\b
  evening: \b(?:evening|tonight|dinner|supper|party|drinks|bedtime|sunset|concert)\b
  waking: \b(?:wake|waking|get\sup|alarm)\b
  # All that stands between the two ends of a range, or between two values of a list.
  to: (?:to|till?|until|through|thru)(?:\sthe)?
  and: ',?\s?(?:and|or|&)(?:\son)?(?:\sthe)?'
  between: \bbetween(?:\sthe)?$
  # Among the words between two values, so that the second ends what the first began.
  ending: \b(?:until|till|through|leav\w+|depart\w*|return\w*|back|check\w*[\s-]?out|end(?:s|ing)?|finish\w*|drop\w*\s(?:it\s)?off)\b
  # The second value replaces the first.
  move: \b(?:move|reschedule|change|shift|switch|push|postpone|bring|rebook)\b
  moved_to: \bto(?:\sthe)?$
  below_zero: \s?below(?:\s(?:zero|0))?$
samples:
  number:
    "{n 1-10}": 80
    "{n 0-20}": 40
    "{n 21-100}": 50
    "{n 101-999}|{digits 1000-9999}|{words 2-9} hundred|{words 2-20} thousand": 24
    "{digits 0-20}.{digits 1-9}|{words 1-9} and a half|{words 1-9} point five": 9
    a hundred|a dozen|half a dozen|a couple of|two dozen|a thousand: 9
    minus {n 1-20}|negative {n 1-20}|-{digits 1-20}|+{digits 1-20}|minus {words 1-9} point {words 1-9}|-{digits 0-9}.5: 18
    "{digits 1-9},{digits 100-999}|{digits 1-9},{digits 100-999}.{digits 10-99}|{digits 1-99}.{digits 10-99}|.{digits 1-9}": 8
    "{digits 1-9}.{digits 1-9} million|{n 2-9} million|{digits 2-50}k|{digits 1-9}.{digits 1-9}k": 8
    "{words 1-9} hundred and {words 10-99}|one hundred|{words 1-9} {words 1-9} {words 1-9}|{digits 1-9}/{digits 2-4}": 8
  ordinal:
    first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth: 40
    first|second|third|1st|2nd|3rd: 24
    "{ordinal 11-31}|{nth 4-31}": 40
    "{ordinal 32-100}|{nth 32-100}": 6
  date:
    tomorrow|today: 44
    yesterday|the day after tomorrow|this weekend|next week: 20
    this week|last week|next month|this month|next weekend|next year|christmas|new year's eve: 8
    monday|tuesday|wednesday|thursday|friday|saturday|sunday: 42
    next monday|next tuesday|next wednesday|next thursday|next friday|next saturday|next sunday: 21
    this monday|this tuesday|this wednesday|this thursday|this friday|this saturday|this sunday: 14
    last {weekday}|{weekday} next week: 6
    "{month} {nth 1-28}|{month} {ordinal 1-28}|{month} {digits 1-28}|the {ordinal 1-28} of {month}": 36
    "{digits 1-28} {month}|{nth 1-28} of {month}|{month} {digits 1-28}, {digits 2020-2032}": 15
    the {nth 1-28}|the {ordinal 1-28}|the {nth 1-28}|{digits 1-28}: 20
    the {nth 1-28} of {month}|the {nth 1-28} of {step} month: 8
    "{month}|{month} {digits 2020-2032}|{step} {month}|{step} quarter|q{digits 1-4}|last month|last year|this summer": 16
    the last {n 2-30} days|the next {n 2-14} days|the past {n 2-6} weeks|last {n 2-12} months|{n 2-9} days back: 10
    the end of the month|the beginning of {step} week|end of {month}|mid {month}|the {ordinal 1-4} {weekday} of {month}: 10
    easter|thanksgiving|good friday|black friday|diwali|halloween: 6
    "{digits 1-28}-{short_month}-{digits 20-32}|{short_month} {digits 1-28}|{digits 1-28} {short_month}": 9
    in {n 2-10} days|in {n 2-4} weeks|{n 2-6} days ago|a week from today: 8
    "{digits 1-12}/{digits 1-12}/{digits 2020-2032}|{digits 2020-2032}-0{digits 1-9}-{digits 10-28}": 6
  time:
    "{n 1-12} am|{n 1-12} pm|{digits 1-12}am|{digits 1-12}pm": 72
    "{digits 1-12}:{minutes} am|{digits 1-12}:{minutes} pm|{digits 1-12}:{minutes}|{digits 13-23}:{minutes}": 40
    "{words 1-12} {spoken_minutes}|{words 1-12} {spoken_minutes} am|{words 1-12} {spoken_minutes} pm": 30
    "{n 1-12}|{n 1-12} o'clock": 26
    "{n 4-11} in the morning|{n 1-5} in the afternoon|{n 6-10} in the evening|{n 8-11} at night": 16
    half past {n 1-12}|quarter to {n 1-12}|quarter past {n 1-12}|ten past {n 1-12}|twenty to {n 1-12}: 20
    "{n 1-12} a.m.|{n 1-12} p.m.|{digits 1-12}:{minutes}pm": 9
    noon|midnight|noon|morning|afternoon|evening: 12
    "{digits 1-12} pm {zone}|{digits 1-12}:{minutes} am {zone}": 6
  zone:
    EST|PST|CET|UTC|GMT|eastern|pacific time|London time: 1
  step:
    this|next|last: 1
  spoken_minutes:
    thirty: 5
    fifteen|forty five: 4
    oh five|ten|twenty|twenty five|forty|fifty: 2
  datetime:
    "{date}": 70
    "{time}": 60
    "{day} at {clock}|{day} at {clock}|{day} at {n 1-12}|{clock} {day}|{day} {clock}": 75
    tomorrow|today|tonight|now: 32
    tomorrow morning|this evening|this afternoon|this morning|tomorrow night|tomorrow evening: 18
    "{weekday} morning|{weekday} afternoon|{weekday} evening|{weekday} night|tonight at {n 7-11}": 15
    in {n 2-59} minutes|in {n 2-12} hours|in an hour|in half an hour|{n 5-45} minutes from now: 25
  day:
    tomorrow: 5
    "{weekday}": 4
    today|next {weekday}|this {weekday}: 3
  clock:
    "{n 1-12} am|{n 1-12} pm|{digits 1-12}pm|{digits 1-12}:{minutes}|{words 1-12} thirty|noon": 1
  duration:
    "{n 2-15} minutes|{n 16-90} minutes": 60
    five minutes|ten minutes|fifteen minutes|twenty minutes|thirty minutes|10 minutes|30 minutes: 21
    "{n 2-12} hours|{n 5-90} seconds": 40
    "{n 2-14} days|{n 2-6} weeks|{n 2-11} months|{n 2-10} years": 28
    an hour|half an hour|one hour|a minute|one minute|a day|a week|a month|1 hour: 18
    an hour and a half|{words 2-5} and a half hours|a quarter of an hour|a couple of hours: 8
    "{n 2-5} hours and {n 5-55} minutes|{n 2-9} minutes {n 10-50} seconds|1 hour {digits 5-55} minutes": 12
    "{digits 2-60} min|{digits 2-60} mins|{digits 2-9} hrs|{n 2-45} minute|{digits 1-4}.5 hours": 15
  money:
    "{n 2-100} dollars|${digits 1-500}|${digits 1-99}.{digits 10-99}|{digits 2-900} dollars": 72
    "{n 2-100} euros|€{digits 1-500}|£{digits 1-500}|{n 2-100} pounds|{digits 10-5000} rupees|{digits 5-900} USD": 36
    "{n 2-50} bucks|a dollar|{n 10-95} cents|{n 2-50} dollars and {n 10-95} cents|{words 2-9} hundred dollars": 20
    "${digits 1-9},{digits 100-999}|${digits 2-90}k|${digits 1-9}.{digits 1-9} million|{digits 2-500}€|{n 2-500}": 15
  temperature:
    "{n 15-30} degrees|{n 60-80} degrees|{digits 15-80}|{words 15-80}|{digits 15-80}°|{digits 15-25}.5 degrees": 72
    "{n 15-30} degrees celsius|{n 60-450} degrees fahrenheit|{digits 15-220}°C|{digits 60-450}°F|{digits 60-80} F|{n 15-30} celsius": 30
    minus {n 1-20} degrees|-{digits 1-20}°C|{n 1-20} below zero: 9
  quantity:
    "{amount}": 70
    "{digits 2-900}g|{digits 2-90}kg|{digits 2-900} ml|{n 2-12} cups|{n 2-40} pounds|{n 2-90} miles|{n 2-9} kilos": 42
    a cup|half a kilo|a pound and a half|one liter|a teaspoon|{digits 1-3} 1/2 cups|{digits 4-6} feet {digits 2-11} inches: 14
  digits:
    "{code}": 70
    "{spelled_code}": 30
    "{digit} {digit} oh {digit}|double {digit} {digit} {digit}|{words 11-99} {words 11-99}": 12
  phone:
    "{written_phone}": 80
    "{digit} {digit} {digit} {digit} {digit} {digit} {digit}|{digit} {digit} {digit} oh {digit} {digit} {digit}": 16
    "{digit} {digit} {digit} {digit} {digit} {digit} {digit} {digit} {digit} {digit}": 8
  email:
    "{written_email}": 90
    "{word} at {word} dot com|{word} dot {word} at {word} dot org": 16
  url:
    "{written_url}": 90
    "{word} dot com|www dot {word} dot org|{word} dot com slash {word}": 15
  date_range:
    "{month} {digits 1-9} to {digits 10-28}|{month} {digits 1-9}-{digits 10-28}|{weekday} to {weekday}": 15
    "{digits 1-9} to {digits 10-28} {month}|between {weekday} and {weekday}|from the {nth 1-9} to the {nth 10-28}": 9
    before {weekday}|after {month} {digits 1-28}|since {month}|by {weekday}|until {weekday}: 10
  time_range:
    "{n 1-4} to {n 5-9} pm|{digits 1-4}-{digits 5-9}pm|{digits 8-11} am to {digits 1-6} pm|between {n 1-4} and {n 5-9}": 20
    before {clock}|after {clock}|by {clock}|until {clock}: 12
  datetime_range:
    "{date_range}|{time_range}": 24
    "{day} from {n 1-4} to {n 5-9} pm|{day} between {n 1-4} and {n 5-9}|{day} after {clock}|the next {n 2-12} hours": 16
  date_ends:
    "{month} {digits 1-7}-{digits 8-28}|{month} {nth 1-12}-{nth 13-28}|{digits 1-12}-{digits 13-28} {month}": 45
    "{month} {digits 1-4}-{digits 5-9}": 15
  time_ends:
    "{digits 1-4}-{digits 5-9} pm|{digits 1-4}-{digits 5-9}pm|{digits 8-11}am-{digits 1-6}pm|{digits 8-11}:{minutes}-{digits 1-5}:{minutes}": 48

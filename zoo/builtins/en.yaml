# language.py describes this format.
words:
  this night: tonight|tonite
  yesterday night: last night
  tomorrow: tmrw|tomorow|tommorow|tommorrow
  today: later today
  o'clock: o"clock
  noon: midday
  this: this coming|coming|upcoming|current
  last: previous|this past
  two: a couple of|couple of|a couple|a pair of
  two weeks: a fortnight
  one seconds: one second|a second
  december 24th: christmas eve
  december 25th: christmas|christmas day
  december 31st: new year's eve|new years eve
  january 1st: new year's day|new years day
  october 31st: halloween
  february 14th: valentine's day|valentines day
rules:
  "(?<=[a-z])'s$|(?<=today)s$|(?<=tomorrow)s$": ''
  '\bhalf (\d\d?)$': 'half past \1'
  # In "may 5 11 am", the 5 is the day.
  '^((?:\D* )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* \d\d?) (\d\d ?[ap])': '\1, \2'
only:
  number:
    rules:
      '^(?:point |\.)(\d+)$': '0.\1'
  ordinal:
    rules:
      '(?<=[a-z]) 1$': ''
  duration:
    words:
      seconds: second
    rules:
      '^(?=(?:minute|hour|day|week|month|year)\b)': '1 '
samples:
  number:
    "{n 1-10}": 80
    "{n 0-20}": 40
    "{n 21-100}": 50
    "{n 101-999}|{digits 1000-9999}|{words 2-9} hundred|{words 2-20} thousand": 24
    "{digits 0-20}.{digits 1-9}|{words 1-9} and a half|{words 1-9} point five": 9
    a hundred|a dozen|minus five|1,500: 4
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
    the {nth 1-28}|the {ordinal 1-28}: 8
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

# language.py describes this format.
words:
  "": den|der|dem|des|die|das|ca.|circa|etwa|ungefähr|lang
  "on": am
  at: um|gegen
  for: für
  "and": und
  eins: ein|eine|einer|einen|einem|eines
  this: dieser|diesen|diesem|diese|dieses|kommender|kommenden|kommendem
  next: nächster|nächsten|nächstem|nächste|nächstes|kommende|kommendes
  last: letzter|letzten|letztem|letzte|letztes|vergangenen|vergangene
  this morning: heute morgen|heute früh
  this night: heute nacht
  morning: früh|morgens|vormittag|vormittags|am morgen|in der früh
  afternoon: nachmittag|nachmittags
  evening: abend|abends
  night: nacht|nachts|in der nacht
  noon: mittag|mittags
  midnight: mitternacht
  weekend: wochenende
  saturday: sonnabend
  december 24th: heiligabend
  december 31st: silvester
  january 1st: neujahr
  now: jetzt|sofort
  half: halbe|halben|einer halben|eine halbe|einem halben|ein halbes|einen halben
  1 and half: anderthalb|eineinhalb
  2 and half: zweieinhalb
  3 and half: dreieinhalb
  quarter hours: viertelstunde|eine viertelstunde|einer viertelstunde
  3 quarters hours: dreiviertelstunde|eine dreiviertelstunde|einer dreiviertelstunde
  quarter: viertel
  3 quarters: dreiviertel|drei viertel
  past: nach
  to: vor
  hours: stunde|stunden
  minutes: minute|minuten
  seconds: sekunde|sekunden
  weeks: woche|wochen
  months: monat|monate|monaten
  years: jahr|jahre|jahren
rules:
  '(next|last|this) (week|month|year)s': '\1 \2'
  '(?<=day) morgen|(?<=day) tomorrow': ' morning'
  '(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)': '\1/\2'
  '(?<![\d.,/])(?<!at )(\d+)\.(?!\d)': '\1th'
  '\b5 to halb (\d+)': '35 minutes to \1'
  '\b5 past halb (\d+)': '25 minutes to \1'
  'halb (\d+)': '30 minutes to \1'
  '3 quarters (\d+)': 'quarter to \1'
  'quarter (\d+)': '45 minutes to \1'
  'to ((?:[\d,]+|half|quarter)(?: and half)? (?:second|minute|hour|day|week|month|year)s)': '\1 ago'
  '(\d+) uhr (\d)\b(?![./])': '\1:0\2'
  '(\d+) uhr (\d\d)\b(?![./])': '\1:\2'
  '\buhr\b': o'clock
samples:
  date:
    morgen|heute: 40
    übermorgen|gestern|nächste woche|dieses wochenende|nächsten monat: 20
    "{weekday}|{weekday}|nächsten {weekday}|diesen {weekday}": 60
    "{digits 1-28}. {month}|{ordinal 1-28}n {month}|{written_date}": 45
    in {n 2-10} tagen|in {n 2-4} wochen: 10
  time:
    "{n 2-23} uhr|{n 2-12} uhr|{n 2-12}": 60
    "{digits 5-23}:{minutes}|{digits 5-23}:{minutes} uhr|{words 5-23} uhr dreißig": 45
    halb {n 1-12}|halb {words 1-12}|viertel nach {n 1-12}|viertel vor {n 1-12}|zehn nach {n 1-12}: 30
    "{n 5-11} uhr morgens|{n 6-10} uhr abends|{n 2-5} uhr nachmittags|mittag|mitternacht": 20
  datetime:
    "{date}": 60
    "{time}": 50
    morgen um {time}|{weekday} um {time}|heute um {time}: 54
    heute abend|morgen früh|morgen abend|heute nachmittag|{weekday} abend|jetzt: 24
    in {n 2-59} minuten|in {n 2-12} stunden|in einer stunde|in einer halben stunde: 20
  duration:
    "{n 2-15} minuten|{n 16-90} minuten|{n 2-12} stunden|{n 5-90} sekunden": 80
    "{n 2-14} tage|{n 2-6} wochen|{n 2-11} monate|{n 2-5} stunden und {n 5-55} minuten": 28
    eine stunde|eine halbe stunde|eine minute|eine viertelstunde|anderthalb stunden|eine woche: 18

# language.py describes this format.
ignore: [Mon, Die, Mit, Don, Fre, Sam, Son, j, w]
respell:
  '\bso (?=(?:gegen|um|circa|zirka|ca|etwa|ungef[äa]hr)\b)|\bin etwa\b': ''
  '(?<=\w)(?:und)?einhalb\b| (?:und )?ein halb\b': ' and half'
  '\bdes (monat|jahr|quartal)e?s\b': 'of the \1'
  '\b(anfang|mitte|ende|rest) der woche\b': '\1 of the woche'
  '\b(mon|diens|donners|frei|sams|sonn)tags?(?=(?:morgen|früh|vormittag|mittag|nachmittag|abend|nacht))': '\1tag '
  '\bmittwochs?(?=[a-z]{2})': 'mittwoch '
  'fuenf': fünf
  'zwoelf': zwölf
  '(\d+)s?te[nrms]?\b': '\1th'
  '(\d+)\./(?=\d+\.)': '\1. - '
  '\b(am|den|dem|zum|vom) (\d\d?)\.(0?[1-9]|1[0-2])(?![.\d]| ?uhr| ?h\b)': '\1 \2.\3.'
  # A time in digits is on the 24-hour clock.
  '(?<![\d:t])(\d\d?:\d\d)(?: ?uhr| ?h)?(?![\d:]| ?[ap]m$)': '\1h'
words:
  "": den|der|dem|des|die|das|ca.|ca|circa|zirka|etwa|ungefähr|ungefahr|lang|genau|pünktlich|punkt|rund|irgendwann|weitere|noch
  "on": am
  at: um|gegen
  for: für
  "and": und
  but: aber
  eins: ein|eine|einer|einen|einem|eines
  this: dieser|diesen|diesem|diese|dieses|aktuelle|aktuellen|laufende|laufenden
  next: nächster|nächsten|nächstem|nächste|nächstes|kommende|kommendes|kommender|kommenden|kommendem|folgende|folgenden
  last: letzter|letzten|letztem|letzte|letztes|vergangenen|vergangene|vergangener|vergangenes|vorige|vorigen|voriger|voriges
  overnext: übernächste|übernächsten|übernächster|übernächstes|übernächstem
  overlast: vorletzte|vorletzten|vorletzter|vorletztes|vorletztem
  3 days ago: vorvorgestern
  in 3 days: überübermorgen
  this morning: heute morgen|heute früh
  this night: heute nacht
  tomorrow morning: morgen morgen
  yesterday night: letzte nacht
  morning: früh|morgens|vormittag|vormittags|am morgen|in der früh|in der frühe
  lunchtime: mittag|mittags|mittagszeit|zu mittag|zur mittagszeit
  afternoon: nachmittag|nachmittags
  evening: abend|abends
  night: nacht|nachts|in der nacht
  noon: um mittag
  midnight: mitternacht
  end of day: ende des tages|tagesende
  early: frühen|früher|frühe
  late: spät|späten|später am|späte
  later: später
  beginning: anfang|beginn
  middle: mitte
  end: ende
  end of the month: monatsende
  beginning of the month: monatsanfang
  end of the year: jahresende
  beginning of the year: jahresanfang
  weekend: wochenende
  saturday: sonnabend
  march: maerz
  spring: frühling|frühjahr
  summer: sommer
  autumn: herbst
  week: kw|kalenderwoche
  december 6th: nikolaus|nikolaustag
  december 24th: heiligabend|heilig abend|heiliger abend|heiligen abend
  december 25th: weihnachten|weihnachtstag
  december 31st: silvester|sylvester
  january 1st: neujahr|neujahrstag
  february 14th: valentinstag
  october 31st: halloween
  november 1st: allerheiligen
  november 2nd: allerseelen
  november 11th: martinstag
  now: jetzt|sofort|gerade eben|im moment|momentan
  half: halbe|halben|halbes|einer halben|eine halbe|einem halben|ein halbes|einen halben|ein halber
  1 and half: anderthalb
  quarter hours: viertelstunde|eine viertelstunde|einer viertelstunde
  3 quarters hours: dreiviertelstunde|eine dreiviertelstunde|einer dreiviertelstunde|drei viertelstunden
  quarter: viertel|quartal|quartals|quartale|quartalen
  3 quarters: dreiviertel|drei viertel|eine dreiviertel|einer dreiviertel
  after: nach
  before: vor
  from: von|vom|ab|frühestens
  since: seit
  until: bis|bis zum|bis zur|bis zu|bis spätestens|spätestens|bis einschließlich
  to: auf
  between: zwischen
  within: innerhalb|innerhalb von|binnen
  cet: mez
  cest: mesz
  hours: stunde|stunden
  minutes: minute|minuten
  seconds: sekunde|sekunden
  days: tages
  weeks: woche|wochen
  months: monat|monate|monaten|monats
  years: jahr|jahre|jahren|jahres
rules:
  '(\d)(?=uhr)': '\1 '
  '(?<=day) (?:morgen|tomorrow)': ' morning'
  '(\w+day|weekend) overnext (?=week)': '\1 in 2 '
  '^overlast (\w+day in .+)': '2nd last \1'
  'overnext (\w+)': '\1 after next'
  'overlast (\w+)': '\1 before last'
  '(?<![\d.])(\d\d?)\. ?(\d\d?)\. ?(\d{4})\b': '\1.\2.\3'
  '(?<![\d.])(\d\d?)\.(\d\d?)\.(?!\d)': '\1/\2'
  '(?<![\d.,/:])(?<!at )(\d\d?\d?)\.(?!\d)': '\1th '
  '\b5(?: minutes)? before halb (\d+)': '35 minutes to \1'
  '\b10(?: minutes)? before halb (\d+)': '40 minutes to \1'
  '\b5(?: minutes)? after halb (\d+)': '25 minutes to \1'
  '\b10(?: minutes)? after halb (\d+)': '20 minutes to \1'
  'halb (\d+)': '30 minutes to \1'
  '3 quarters (\d\d?)\b': 'quarter to \1'
  'quarter (\d\d?)\b': '45 minutes to \1'
  '\bbefore ((?:(?:[\d,]+|half|quarter|3 quarters)(?: and half)? (?:second|minute|hour|day|week|month|year)s(?: and)? ?)+)': '\1 ago '
  '^(today|tomorrow) in (\d+ \w+s)$': '\2 from \1'
  '(\d+) uhr (\d)\b(?![./]|th)': '\1:0\2'
  '(\d+) uhr (\d\d)\b(?![./]|th)': '\1:\2'
  '(\d\.\d\d) uhr|(?<=^at )(\d\d?\.\d\d)$': '\1\2h'
  '^(.+) (until|from)$': '\2 \1'
  '\buhr\b': o'clock
only:
  number:
    words:
      "null": kein|keine|keiner|keinen|keins
      dozen: dutzend
      million: mio|mio.
      billion: mrd|mrd.
      thousand: tsd|tsd.
    rules:
      '(\d) komma (\d+)': '\1,\2'
  date:
    rules:
      '^(\d\d?)\.(\d\d?)$': '\1/\2'
spelled:
  digits:
    double: doppel
    "-": strich|bindestrich
  phone:
    "+": plus
  address:
    "@": at|ät|klammeraffe
    ".": punkt|dot
    "-": minus|strich|bindestrich
    "_": unterstrich
    "/": schrägstrich|slash
    ":": doppelpunkt
units:
  money:
    EUR: euros
    CHF: fr
    /100: cent|ct|rappen
  temperature:
    celsius: grad c
  quantity:
    kilogram: kilo
    kilometer-per-hour: kmh|stundenkilometer
    meter: metern
    kilometer: kilometern
    liter: litern
holiday_countries: [DE, AT, CH]
holidays:
  easter:western: ostern|ostersonntag
  easter:western -52: weiberfastnacht
  easter:western -48: rosenmontag
  easter:western -47: fastnacht|faschingsdienstag|fastnachtsdienstag
  easter:western -46: aschermittwoch
  easter:western -46 .. easter:western -1: fastenzeit
  easter:western -7: palmsonntag
  easter:western -3: gründonnerstag|hoher donnerstag|heiliger donnerstag
  easter:western -2: stiller freitag|hoher freitag
  easter:western -1: karsamstag|stiller samstag
  easter:western +39: himmelfahrt|himmelfahrtstag|auffahrt
  easter:western +49: pfingsten|pfingstsonntag
  easter:western +56: trinitatis|dreifaltigkeitsfest|dreifaltigkeitssonntag
  easter:orthodox: orthodoxes ostern|orthodoxer ostersonntag
  easter:orthodox -48 .. easter:orthodox -9: große fastenzeit
  easter:orthodox -2: orthodoxer karfreitag
  easter:orthodox +1: orthodoxer ostermontag
  US:Mother's Day: muttertag
  DE:Labor Day: tag der arbeit|maifeiertag
  CN:Chinese New Year (Spring Festival): chinesisches neujahr|chinesisches neujahrsfest
  islamic:eid_al_fitr: zuckerfest|fastenbrechen|fest des fastenbrechens
  islamic:eid_al_adha: opferfest
  islamic:hijri_new_year: islamisches neujahr
  islamic:ashura: aschura
  IN:Parsi New Year: parsi neujahr
cues:
  past: >-
    \b(?:war(?:en|st)?|wurden?|hatten?|gab|kam(?:en)?|seit)\b
    | \b(?:habe?n?|hast|hat|bin|ist|sind)\b.*\b(?:\w*ge(?!öffnet|schlossen|plant)\w{3,}(?:t|en)|be(?:stellt|zahlt|kommen)|erhalten|verloren|verkauft|überwiesen|passiert)\b
  future: \b(?:werden?|wird|wirst|möchten?|will|gebucht|reserviert|erinnere?|buchen?|reservieren?)\b
  arranged: ^(?!.*\b(?:war|waren)\b).*\b(?:für|bis|zum)(?:\sden)?\s\|$
  pause: '[,;!?] | \b(?:aber|weil|deshalb)\b'
  morning: \b(?:morgens|früh|frühstück\w*)\b
  evening: abend|\b(?:party|konzert)\b
  waking: \b(?:weck\w*|aufwecken|aufstehen|alarm)\b
  to: (?:bis|auf)(?:\s(?:zum|zur|den|um))?
  and: (?:und|oder)(?:\s(?:am|dem|den|um))?
  between: \bzwischen(?:\sdem)?$
  ending: \b(?:bis|abreise\w*|zurück|rück\w+|endet?)\b
  move: \b(?:verschieb\w*|verleg\w*|änder\w*|umbuchen)\b
  moved_to: \bauf(?:\sden)?$
  below_zero: \s?(?:unter\snull|minus)$
samples:
  date:
    morgen|heute: 40
    übermorgen|gestern|nächste woche|dieses wochenende|nächsten monat: 20
    "{weekday}|{weekday}|nächsten {weekday}|diesen {weekday}": 60
    "{digits 1-28}. {month}|{ordinal 1-28}n {month}|{written_date}": 45
    in {n 2-10} tagen|in {n 2-4} wochen|vor {n 2-10} tagen|{weekday} in {n 2-4} wochen: 12
    "{digits 1-28}.|{digits 1-28}.{digits 1-12}.|{month}|ende {month}|anfang nächster woche|ende des monats": 18
    letzten {n 2-30} tage|nächsten {n 2-14} tage|letzten monat|letzte woche|ersten {weekday} im {month}: 10
    weihnachten|ostern|pfingsten|silvester|karfreitag|heiligabend: 6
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
  money:
    "{n 2-100} euro|{digits 2-500} €|{digits 1-99},{digits 10-99} €|{digits 2-900}€|{n 2-50} euro {n 10-95}": 80
    "{n 2-100} dollar|{n 2-100} franken|{digits 2-900} EUR|{digits 1-9}.{digits 100-999} euro|{n 10-95} cent": 20
  date_range:
    vom {digits 1-9}. bis {digits 10-28}. {month}|{weekday} bis {weekday}|bis {weekday}|ab {weekday}|seit {month}: 30
  time_range:
    "{digits 8-12} bis {digits 13-20} uhr|zwischen {digits 8-12} und {digits 13-20} uhr|ab {n 8-20} uhr|vor {n 8-20} uhr": 24
  date_ends:
    "{digits 1-12}.-{digits 13-28}. {month}": 40
  time_ends:
    "{digits 8-12}-{digits 13-20} uhr|{digits 8-12}:{minutes}-{digits 13-20}:{minutes}": 40

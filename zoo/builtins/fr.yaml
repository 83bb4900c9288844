# language.py describes this format.
respell:
  '^du (?=.* au )|^de (?=.* à )|(?<=\s)de (?=\d\S*(?: heures?)? à )': 'from '
  '(\bfrom .*?) à ': '\1 to '
  '\bdu (mois|trimestre)$|\bde (?:la |l'')(semaine|année)$': 'of the \1\2'
words:
  from: à partir de|à partir du|à partir d'|dès
  to: au
  until: jusqu'à|jusqu'au|jusqu'en|au plus tard
  before: avant
  after: après
  since: depuis
  by: d'ici
  between: entre
  beginning: début|au début
  middle: mi
  end: fin
  spring: printemps|au printemps
  summer: été
  autumn: automne
  winter: hiver
  quarter: trimestre
  december 31st: saint-sylvestre
  february 14th: saint-valentin
  the: le
  "": la|l'|les|de|du|d'|environ
  at: à|vers
  for: pour|pendant
  in: dans|en
  this: ce|cet|cette
  next: prochain|prochaine|prochains|prochaines
  last: dernier|dernière|derniers|dernières
  today: aujourd'hui
  day after tomorrow: après-demain|après demain
  day before yesterday: avant-hier|avant hier
  morning: matin|matinée
  afternoon: après-midi|après midi|l'après-midi
  evening: soir|soirée
  night: nuit
  noon: midi
  midnight: minuit
  weekend: week-end|week end|weekend
  december 25th: noël
  now: maintenant|tout de suite
  and half: et demie|et demi
  and quarter: et quart
  minus quarter: moins le quart|moins quart
  minus: moins
  half hours: une demi-heure|une demi heure|demi-heure|demi heure
  quarter hours: un quart d'heure|quart d'heure
  3 quarters hours: trois quarts d'heure
  hours: heure|heures
  years: an|ans
  days: jour|jours
  seconds: seconde|secondes
only:
  number:
    words:
      dozen: douzaine
      half: demi|demie|une demi
  ordinal:
    words:
      2nd: seconde|second
  duration:
    rules:
      '(\d+) hours (\d+)$': '\1 hours \2 minutes'
      '(\d+) hours\b': '\1 hrs'
rules:
  '\bet\b': and
  '(\d+) (next|last) (?=\w+s$)': '\2 \1 '
  '(\w+day|weekend) (next|last)(?! (?:week|month|year))': '\2 \1'
  '\b(in|ago) (\d+) hours (\d+)$': '\1 \2 hrs \3 minutes'
  '\b(in|ago) (\d+) hours': '\1 \2 hrs'
  '(\d+|noon|midnight)(?: ?hours)? and (half|quarter)\b(?! \w+s\b)': '\2 past \1'
  '(\d+|noon|midnight)(?: ?hours)? minus (quarter|\d+)': '\2 minutes to \1'
  'quarter minutes': quarter
  '(\d+) ?hours (\d\d?)\b(?! minutes)': '\2 past \1'
  '(noon|midnight) (\d\d?)$': '\2 past \1'
  '(\d+) hours': \1 o'clock
spelled:
  phone:
    "+": plus
  address:
    "@": arobase|at
    ".": point
    "-": tiret
    "_": tiret bas|underscore
    "/": slash|barre oblique
units:
  money:
    /100: centime|centimes
  percentage:
    "": pourcent|pour cent
  quantity:
    kilogram: kilo|kilos
holidays:
  easter:western -2: vendredi saint
  easter:western +49: pentecôte
  CN:Chinese New Year (Spring Festival): nouvel an chinois
cues:
  past: >-
    \b(?:étai(?:s|t|ent)|avai(?:s|t)|depuis)\b
    | \b(?:ai|as|a|avons|avez|ont|suis|sommes)(?:[\s-](?:je|nous|vous|on|déjà|bien))?\s(?:\w+ée?s?|reçu|vendu|perdu|fait|pris|eu)\b
  future: \b(?:vais|va|allons|voudrais|veux|réserv\w+|prévu|rappelle)\b
  arranged: \b(?:pour|jusqu'\w+)(?:\sle)?\s\|$
  pause: '[,;!?] | \bmais\b'
  morning: \b(?:matin|petit.déjeuner)\b
  evening: \b(?:soir\w*|dîner)\b
  waking: \b(?:réveil\w*|alarme)\b
  to: (?:à|au|jusqu'à|jusqu'au)
  and: (?:et|ou)(?:\sle)?
  between: \bentre(?:\sle)?$
  ending: \b(?:jusqu|retour|départ|repar\w+)\b
  move: \b(?:déplace|décale|reporte|change|avance)\w*
  moved_to: \b(?:à|au)$
  below_zero: \s?(?:en\sdessous\sde|sous)\széro$
samples:
  date:
    demain|aujourd'hui: 40
    après-demain|hier|la semaine prochaine|ce week-end|le mois prochain: 20
    "{weekday}|{weekday}|{weekday} prochain|ce {weekday}": 60
    "{n 2-28} {month}|le {n 2-28} {month}|{written_date}|1er {month}": 48
    dans {n 2-10} jours|dans {n 2-4} semaines: 10
  time:
    "{n 2-23} heures|{digits 5-23}h|{digits 5-23}h{minutes}|{digits 5-23}:{minutes}": 88
    "{n 2-11} heures et demie|{n 2-11} heures et quart|{n 2-11} heures moins le quart|{words 5-20} heures trente": 32
    "{n 5-11} heures du matin|{n 6-10} heures du soir|midi|minuit|une heure": 25
  datetime:
    "{date}": 60
    "{time}": 50
    demain à {time}|{weekday} à {time}|aujourd'hui à {time}: 54
    ce soir|demain matin|demain soir|cet après-midi|{weekday} soir|maintenant: 24
    dans {n 2-59} minutes|dans {n 2-12} heures|dans une heure|dans une demi-heure: 20
  duration:
    "{n 2-15} minutes|{n 16-90} minutes|{n 2-12} heures|{n 5-90} secondes": 80
    "{n 2-14} jours|{n 2-6} semaines|{n 2-11} mois|{n 2-5} heures et {n 5-55} minutes": 28
    une heure|une demi-heure|une minute|un quart d'heure|une heure et demie|une semaine: 18
  money:
    "{n 2-100} euros|{digits 2-500} €|{digits 1-99},{digits 10-99} €|{digits 2-900}€|{n 2-100} dollars|{n 2-50} euros {n 10-95}": 90
  date_range:
    "du {digits 2-9} au {digits 10-28} {month}|avant {weekday}|à partir de {weekday}": 24
  time_range:
    "de {digits 8-12}h à {digits 13-20}h|après {digits 8-20}h": 20

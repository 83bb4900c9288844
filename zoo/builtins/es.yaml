# language.py describes this format.
respell:
  '^del? (?=.+ al )|(?:^de |(?<=\s)de (?=\d|las ))(?=(?:las? )?\S+ a )': 'from '
  '(\bfrom .*?) a ': '\1 to '
  '\b(principios?|mediados|fin|final|finales) del? (?:la )?(mes|año)$': '\1 of the \2'
words:
  from: desde|a partir de|a partir del
  to: al
  until: hasta|a más tardar
  before: antes de|antes del
  after: después de|después del
  between: entre
  beginning: principio|principios|a principios
  middle: mediados|a mediados
  end: fin|final|finales|a finales|a fin
  spring: primavera
  summer: verano
  autumn: otoño
  winter: invierno
  quarter: trimestre
  december 24th: nochebuena
  december 31st: nochevieja
  january 6th: reyes|día de reyes
  the: el
  "": la|las|los|de|del|en punto|unos|unas
  at: a las|a la|sobre las|hacia las
  for: para|durante|por
  in: en|dentro de
  this: este|esta
  next: próximo|próxima|próximos|próximas|que viene
  last: pasado|pasada|último|última|últimos|últimas
  day after tomorrow: pasado mañana
  day before yesterday: anteayer|antier
  yesterday night: anoche
  this morning: esta mañana
  morning: la mañana|por la mañana|de la mañana|en la mañana|de la madrugada
  afternoon: tarde
  night: noche
  noon: mediodía|al mediodía
  midnight: medianoche|a medianoche
  weekend: fin de semana
  december 25th: navidad
  now: ahora|ahora mismo
  and half: y media|y medio
  and quarter: y cuarto
  minus quarter: menos cuarto
  minus: menos
  half hours: media hora
  quarter hours: un cuarto de hora|cuarto de hora
  3 quarters hours: tres cuartos de hora
  1 hours and half: hora y media|una hora y media
only:
  number:
    words:
      dozen: docena
      half: medio|media
    rules:
      ' and half$': ',5'
  ordinal:
    rules:
      '^segund[oa]$': 2nd
      '^(\d+)0\.?[oa] segund[oa]$': '\g<1>2nd'
      '\.?er$': o
rules:
  '\by\b': and
  '(\w+day|weekend|week|month|year)s? (next|last)(?! (?:week|month|year))': '\2 \1'
  '(\d+|noon|midnight) and (half|quarter|\d+)\b(?! \w+s\b)': '\2 past \1'
  '(\d+|noon|midnight) minus (quarter|\d+)': '\2 minutes to \1'
  'quarter minutes': quarter
spelled:
  digits:
    double: doble
  phone:
    "+": más
  address:
    "@": arroba
    ".": punto
    "-": guion|guión
    "_": guion bajo|guión bajo
    "/": barra
units:
  money:
    /100: céntimo|céntimos|centavo|centavos
  percentage:
    "": porciento|por ciento
  quantity:
    kilogram: kilo|kilos
holidays:
  easter:western -7 .. easter:western: semana santa
  easter:western -3: jueves santo
  CN:Chinese New Year (Spring Festival): año nuevo chino
cues:
  past: >-
    \b(?:fue|fui|fueron|hice|hizo|hubo|estuv\w+|tuv\w+|pedí|recibí|vendí|perdí|\w{3,}(?:aste|iste|aron|ieron))\b
    | \b(?!qué|café|bebé|josé|\w+[aei]ré\b)\w{2,}[éó]\b | \b(?:he|has|ha|hemos|han)\s\w+[ai]do\b
  future: \b(?:voy|vamos|va|quiero|quisiera|reserv\w+|recuérda\w+)\b
  arranged: \b(?:para|hasta)(?:\sel)?\s\|$
  pause: '[,;!?] | \bpero\b'
  morning: \bdesayun\w+
  evening: \b(?:noche|cenar?|fiesta)\b
  waking: \b(?:despi[eé]rt\w+|despert\w+|alarma)\b
  to: (?:a|al|hasta)(?:\s(?:el|las?))?
  and: (?:y|o)(?:\s(?:el|las?))?
  between: \bentre(?:\s(?:el|las?))?$
  ending: \b(?:hasta|vuelta|regreso|salida|salimos|volver|vuelvo)\b
  move: \b(?:mueve|mover|cambia\w*|aplaza\w*|adelanta\w*)\b
  moved_to: \b(?:a|al|para)(?:\s(?:el|las?))?$
  below_zero: \s?bajo\scero$
samples:
  date:
    mañana|hoy: 40
    pasado mañana|ayer|la próxima semana|este fin de semana|la semana que viene: 20
    "{weekday}|el {weekday}|el próximo {weekday}|este {weekday}": 60
    "{n 2-28} de {month}|el {n 2-28} de {month}|{written_date}": 45
    en {n 2-10} días|dentro de {n 2-4} semanas: 10
  time:
    "{n 2-12}|las {n 2-12}|{digits 5-23}:{minutes}|las {digits 5-23}:{minutes}": 80
    "{n 2-12} y media|{n 2-12} y cuarto|{n 2-12} menos cuarto|{n 2-12} y diez": 32
    "{n 5-11} de la mañana|{n 2-7} de la tarde|{n 8-11} de la noche|mediodía|medianoche": 40
  clock:
    "{n 2-12}|{digits 5-23}:{minutes}|{n 2-12} y media|{n 5-11} de la mañana|{n 2-7} de la tarde": 1
  datetime:
    "{date}": 60
    "{time}": 50
    mañana a las {clock}|el {weekday} a las {clock}|hoy a las {clock}: 54
    esta noche|mañana por la mañana|mañana por la tarde|esta tarde|el {weekday} por la noche|ahora: 24
    en {n 2-59} minutos|dentro de {n 2-12} horas|en una hora|en media hora: 20
  duration:
    "{n 2-15} minutos|{n 16-90} minutos|{n 2-12} horas|{n 5-90} segundos": 80
    "{n 2-14} días|{n 2-6} semanas|{n 2-11} meses|{n 2-5} horas y {n 5-55} minutos": 28
    una hora|media hora|un minuto|un cuarto de hora|una hora y media|una semana: 18
  money:
    "{n 2-100} euros|{digits 2-500} €|{digits 1-99},{digits 10-99} €|${digits 2-900}|{n 2-100} dólares": 90
  date_range:
    "del {digits 2-9} al {digits 10-28} de {month}|antes del {weekday}|hasta el {weekday}": 24
  time_range:
    "de {digits 2-4} a {digits 5-7} de la tarde|después de las {digits 8-20}": 20

# language.py describes this format.
words:
  the: el
  "": la|las|los|de|del|en punto|unos|unas
  at: a las|a la|sobre las|hacia las
  for: para|durante|por
  in: en|dentro de
  this: este|esta
  next: próximo|próxima|que viene
  last: pasado|pasada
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
  '(next|last|this) (week|month|year)s': '\1 \2'
  '(\d+|noon|midnight) and (half|quarter|\d+)\b(?! \w+s\b)': '\2 past \1'
  '(\d+|noon|midnight) minus (quarter|\d+)': '\2 minutes to \1'
  'quarter minutes': quarter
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

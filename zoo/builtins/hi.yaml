# language.py describes this format.
words:
  beginning: शुरुआत
  end: अंत|आखिर
  "": को|के|की|लगभग|करीब|ठीक
  for: के लिए
  "and": और
  this: इस|आने वाले
  next: अगले|अगला|अगली
  last: पिछले|पिछला|पिछली
  # कल and परसों also name the days before today. Commands are mostly about the days ahead.
  tomorrow: कल
  day after tomorrow: परसों
  yesterday: बीता कल|बीते कल
  thursday: बृहस्पतिवार|वीरवार
  sunday: इतवार
  morning: सुबह|सवेरे
  afternoon: दोपहर
  evening: शाम
  night: रात
  midnight: आधी रात
  weekend: वीकेंड|सप्ताहांत
  now: अभी
  o'clock: बजे
  half: आधा|आधे|आधी
  weeks: हफ़्ता|हफ़्ते|हफ़्तों
  hours: घंटों|घण्टा|घण्टे
  days: दिनों
  seconds: सेकेंड|सेकण्ड
  छह: छः|छे
  पन्द्रह: पंद्रह
only:
  ordinal:
    words:
      1st: पहला|पहली|पहले
      2nd: दूसरा|दूसरी|दूसरे
      3rd: तीसरा|तीसरी|तीसरे
      4th: चौथा|चौथी|चौथे
    rules:
      '(\d+) ?(?:वां|वीं|वें|वी)': '\1th'
  duration:
    rules:
      'सवा (\d+) hours': '\1 and quarter hours'
      '^सवा hours': '1 and quarter hours'
      '^पौन[ेा]? hours': '3 quarters hours'
rules:
  'डेढ': '1 and half'
  'ढाई': '2 and half'
  'साढे (\d+)': '\1 and half'
  "(\\d+) and half o'clock": 'half past \1'
  "सवा (\\d+) o'clock": 'quarter past \1'
  "पौने (\\d+) o'clock": 'quarter to \1'
  '(\d+) बजकर (\d+) minutes(?: पर)?': '\2 minutes past \1'
  '(\d+) तारीख': '\1th'
  '^(.+) से (.+?)(?: तक)?$(?<!ago)': 'from \1 to \2'
  '^(.+) तक$': 'until \1'
  '^(.+) से ago$': 'before \1'
  '^(.+) से$': 'from \1'
  "^(.+(?:o'clock|day|tomorrow)) in$": 'after \1'
  '^(weeks|months|years) (beginning|end)': 'this \1 \2'
  '^(.+) (beginning|end)(?: in)?$': '\2 of \1'
spelled:
  digits:
    "0": ज़ीरो
    double: डबल
  phone:
    "+": प्लस
  address:
    "@": एट|ऐट
    ".": डॉट
units:
  money:
    INR: रुपये|रुपए|रुपया|रुपयों|रु|rs
    INR/100: पैसे|पैसा
  percentage:
    "": फ़ीसदी|फीसदी|परसेंट
  temperature:
    "": डिग्री
  quantity:
    kilogram: किलो
cues:
  past: (?:^|\s)(?:था|थी|थे|थीं|किया|हुआ|हुई|मैंने|हमने)(?:\s|$|[।?.])
  future: गा(?:\s|$)|गी(?:\s|$)|गे(?:\s|$)|चाहिए|याद
  morning: सुबह|नाश्त
  evening: शाम|रात|डिनर
  waking: जगा|उठा|अलार्म
  to: से
  and: और|या
  below_zero: ^शून्य\sसे\s|\sनीचे$
samples:
  date:
    कल|आज: 44
    परसों|अगले हफ़्ते|इस हफ़्ते|अगले महीने: 20
    "{weekday}|{weekday}|अगले {weekday}|इस {weekday}": 60
    "{n 1-28} {month}|{written_date}|{n 1-28} तारीख": 45
    "{n 2-10} दिन बाद|{n 2-4} हफ़्ते बाद": 10
  time:
    "{n 1-12} बजे|{n 1-12} बजे|{digits 1-12}:{minutes} बजे|{digits 5-23}:{minutes}": 72
    सुबह {n 4-11} बजे|शाम {n 4-8} बजे|रात {n 8-11} बजे|दोपहर {n 1-3} बजे: 48
    साढ़े {words 3-12} बजे|सवा {words 2-12} बजे|पौने {words 2-12} बजे|डेढ़ बजे|{n 1-12} बजकर {n 5-55} मिनट: 25
  datetime:
    "{date}": 60
    "{time}": 50
    कल {time}|{weekday} को {time}|आज {time}: 54
    आज रात|कल सुबह|आज शाम|कल शाम|{weekday} सुबह|अभी: 24
    "{n 2-59} मिनट बाद|{n 2-12} घंटे बाद|{n 2-59} मिनट में|आधे घंटे में": 20
  duration:
    "{n 2-15} मिनट|{n 16-90} मिनट|{n 2-12} घंटे|{n 5-90} सेकंड": 80
    "{n 2-14} दिन|{n 2-6} हफ़्ते|{n 2-11} महीने|{n 2-5} घंटे {n 5-55} मिनट": 28
    एक घंटा|आधा घंटा|आधे घंटे|एक मिनट|डेढ़ घंटे|ढाई घंटे: 18
  money:
    "{n 2-100} रुपये|₹{digits 10-5000}|{digits 10-5000} रुपए|{words 2-9} सौ रुपये|{words 2-20} हज़ार रुपये": 90
  date_range:
    "{weekday} से {weekday} तक|{weekday} तक": 24
  time_range:
    "{digits 1-4} से {digits 5-9} बजे तक|{digits 1-9} बजे के बाद": 20

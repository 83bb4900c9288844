# Names that holidays have in many languages. On the left is where the date comes from:
# COUNTRY:NAME in the holidays library, its `islamic` calendar, or `easter`. A number is days after that,
# and " .. " stands between the first and the last day. Holidays on a fixed date are among a language's `words`.
easter:western: easter|easter sunday|pascua|pâques|ईस्टर|复活节|イースター
easter:western -48: shrove monday
easter:western -47: shrove tuesday|pancake day|pancake tuesday|fat tuesday|mardi gras
easter:western -46: ash wednesday
easter:western -46 .. easter:western -1: lent
easter:western -7: palm sunday|branch sunday
easter:western -3: maundy thursday|holy thursday|great thursday
easter:western -2: good friday|holy friday|great friday
easter:western -1: holy saturday|easter eve|black saturday
easter:western -2 .. easter:western +1: easter weekend
easter:western +1: easter monday
easter:western +39: ascension|ascension thursday
easter:western +49: pentecost|whitsun|whit sunday|whitsunday
easter:western +50: whit monday|pentecost monday
easter:western +56: trinity sunday
easter:western +60: corpus christi|feast of corpus christi
easter:orthodox: orthodox easter|orthodox easter sunday|greek easter
easter:orthodox -48: clean monday|pure monday|orthodox ash monday|orthodox shrove monday
easter:orthodox -48 .. easter:orthodox -9: great lent|great fast|orthodox lent
easter:orthodox -8: lazarus saturday
easter:orthodox -7: orthodox palm sunday
easter:orthodox -2: orthodox good friday|orthodox great friday|orthodox holy friday
easter:orthodox +1: orthodox easter monday

US:Thanksgiving Day: thanksgiving|turkey day
US:Thanksgiving Day +1: black friday
US:Thanksgiving Day +4: cyber monday
US:Martin Luther King Jr. Day: mlk day|mlk jr day|martin luther king day|civil rights day
US:Washington's Birthday: presidents day
US:Columbus Day: indigenous peoples day
US:Juneteenth National Independence Day: juneteenth
US:Saint Patrick's Day: st patrick's day|st paddy's day
US:Memorial Day -2 .. US:Memorial Day: memorial day weekend
US:Labor Day -2 .. US:Labor Day: labor day weekend
NL:King's Day: king's day|koningsdag|königstag

CN:Chinese New Year (Spring Festival): chinese new year|lunar new year|chinese lunar new year|spring festival
CN:Dragon Boat Festival: dragon boat festival
CN:Mid-Autumn Festival: mid-autumn festival|moon festival

islamic:ramadan_beginning .. islamic:eid_al_fitr -1: ramadan|ramadhan|ramzan|ramazan|रमज़ान
islamic:eid_al_fitr: eid al-fitr|eid ul-fitr|id ul-fitr|aïd el-fitr
islamic:eid_al_adha: eid al-adha|eid ul-adha|id ul-adha|aïd el-kébir|bakr id|bakr eid|sacrifice feast|feast of sacrifice
islamic:laylat_al_qadr: laylat al-qadr|lailat al-qadr|night of power|night of decree|night of destiny
islamic:hijri_new_year: islamic new year|hijri new year|arabic new year|muslim new year
islamic:ashura: ashura|day of ashura
islamic:isra_and_miraj: isra and mi'raj|night journey|the prophet's ascension
islamic:mawlid: mawlid|mawlid al-nabi|milad un-nabi
islamic:jumuatul_wida: jumu'atul-wida|jamat ul-vida

IL:Yom Kippur: yom kippur|jom kippur
# These last for days, from sunset on the day before the library's date.
IL:Rosh Hashanah -1 .. IL:Rosh Hashanah +1: rosh hashanah|rosh hashana|rosch haschana|jewish new year
IL:Pesach -1 .. IL:Pesach +7: passover|pesach|pessach|passa|passah
IL:Shavuot -1 .. IL:Shavuot +1: shavuot|shavuos|schawuot
IL:Hanukkah -1 .. IL:Hanukkah +7: hanukkah|hanukah|chanukah|chanukka|hanoucca|janucá

# Festivals whose day differs between traditions are known only in India, by the government's calendar.
IN:Diwali: diwali|deepavali|deepawali|dipavali|divali|lakshmi puja|दिवाली|दीपावली
IN:Holi: holi
IN:Ganesh Chaturthi / Vinayak Chaturthi: ganesh chaturthi
IN:Guru Nanak's Birthday: guru nanak jayanti|gurpurab
IN:Guru Gobind Singh's Birthday: guru gobind singh jayanti
IN:Govardhan Puja: govardhan puja|annakut
IN:Bhai Duj: bhai dooj
IN:Pratihar Shashthi or Surya Shashthi (Chhath Puja): chhath|chhath puja|surya shashthi
IN:Dussehra (Saptami): maha saptami
IN:Dussehra (Mahashtami): maha ashtami|durga ashtami
IN:Dussehra (Mahanavami): maha navami
IN:Karaka Chaturthi (Karwa Chouth): karva chauth|karwa chauth
IN:Raksha Bandhan: raksha bandhan|rakhi
IN:Rath Yatra: rath yatra|ratha yatra
IN:Ram Navami: ram navami|rama navami
IN:Mahavira's Birthday: mahavir jayanti|mahaveer jayanti|mahavir janma kalyanak|mahaveer janma kalyanak
IN:Maharishi Valmiki's Birthday: valmiki jayanti|maharishi valmiki jayanti|pargat diwas
IN:Guru Ravi Das's Birthday: guru ravidas jayanti|guru ravidass jayanti|ravidas jayanti
IN:Guru Rabindranath's Birthday: rabindra jayanti|rabindranath jayanti
IN:Mahatma Gandhi's Birthday: gandhi jayanti
IN:Makar Sankranti: makar sankranti|makara sankranti|makara sankranthi|sankranti|maghi
IN:Pongal: pongal|thai pongal
IN:Holika Dahan: holika dahan|chhoti holi|choti holi
IN:Vaisakhi: vaisakhi|baisakhi|vasakhi
IN:Ugadi: ugadi|yugadi
IN:Parsi New Year: parsi new year|jamshedi navroz

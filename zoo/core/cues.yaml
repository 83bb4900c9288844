# How each language negates, asks and joins requests. These are model-written.
# A cue is an RE2 pattern that ignores case, and whose line breaks do not count. An underscore stands for a slot.
#
#   prohibition  a command not to act, or something unwanted
#   harmless     a negation that still asks for the action; it is taken out before the others are sought
#   negation     any other negative wording
#   question     a question about an action, which is never a request for it
#   lookup       any other wording that asks for information
#   state        a whole clause that only says how a slot's value is
#   exclusion    what turns down the value after it, or before it if `verb_last`
#   alternative  what carries an exclusion on to a further value
#   joiner       a word between two requests
#   source, target  the words that give a value its role
#   reminder     a harmless negation that can stand before a command, as plain text
#   openings, closings  what a speaker may add around a command; these are plain alternatives
#   hesitations  what a speaker may say before a value, likewise
#   function_words  those that say nothing about the intent

en:
  prohibition: >-
    (^|[,.;!] |\b(please|pls|but|just|ok|okay|no|hey|said|you) )(do ?n['’]?t|do not|never) \S+|
    (do ?n['’]?t|do not|no longer) (want|wanna|need|wish)|no (need|reason) to|needn['’]?t|(must|should)(n['’]?t| not| never)|
    (better|rather|let['’]?s|(can|could|would|will) you( please)?) not|(try|sure|you|said|prefer|careful|remember) not to|
    rather you did ?n['’]?t|(did ?n['’]?t|did not|never) (ask|tell|say|mean)\w*|refrain from|hold off on|
    under no circumstances|on no account
  harmless: >-
    (do ?n['’]?t|do not|never) (let me )?(forget|hesitate|fail|worry|mind|care|suppose)|never ?mind|
    why (do ?n['’]?t|not)( you| we)?|^(wo|ca|could|would)n['’]?t you|
    (if|so|because) \S+ (\S+n['’]t|(\S+ )?not)|you (do ?n['’]?t|do not) (know|understand|have|get)
  reminder: don't forget to
  negation: \S+n['’]t|dont|cant|didnt|doesnt|isnt|wont|not|never|cannot|unable|no|nope
  question: ^(who|why|when did|what time did|did|has|how (do|does|did|often|come)|what (happens|if)|should i)
  lookup: >-
    what|whats|who|which|when|where|why|how|whether|^(is|are|am|was|were|do|does|have|will|any)|
    show|tell|find|list|check|give|get|search|look|know|see|read|status|info\w*
  state: >-
    ^((the|my|our) )?_( _)* (is|are|was|were)( [^\s?]+){1,2}[.! ]*$
  hesitations: uh|um|er|erm
  exclusion: not|except|instead of|rather than|other than|apart from|without|(with|but|and) no
  alternative: or|nor
  joiner: and|then|but|also|plus|after that|afterwards|&
  source: from|out of|leaving|departing|instead of|replace|swap|rename
  target: to|into|towards?|for|with|use|arriving (in|at)
  openings: >-
    please|can you|could you please|i want to|i would like you to|hey|ok|i need to|would you|let me know|tell me|now|
    go ahead and|i was wondering|hi there,|um|is it possible to|help me|just|quickly|also|yes,|i'd like to|do you know|
    don't forget to|why don't you
  closings: >-
    please|for me|thanks|thank you|if you can|if possible|again|as well|for us|too|instead|okay|is that possible|
    and let me know|at all|will you
  function_words: >-
    a an the my our your his her their its this that these those some any in at to of for from with by about and or
    but as too also well then please pls thanks thank you u i we me us it them ' ’ s t m d ll re ve am is are be do
    don dont does doesn did didn isn not no never can could would will want need like let just now again anymore
    hi hey hello ok okay yes so very really all both instead

de:
  prohibition: >-
    ^(bitte )?(nicht|nie|niemals|keine?[nms]?) |(will|möchte|wollen|brauche|brauchst|brauchen|soll|sollst|darf|darfst|musst)
    ( \S+){0,6} (nicht|nie|keine?[nms]?)|
    ^(bitte )?(schalte?|mache?|öffne|schließe?|schliesse?|stelle?|starte|stoppe?|spiele?|setze?|drehe?|sperre?|entsperre|
    lösche?|sende|schicke?|rufe?|buche?|bestelle?|kaufe?|füge?|entferne|fahre?|lass|überweise?|storniere|\S+en sie)
    ( \S+){0,8} (nicht|nie|niemals|keine?[nms]?)|(nicht|nie|niemals)( \S+){0,2} \S+(en|ern|eln)[.! ]*$|
    auf keinen fall|keinesfalls|nicht nötig|bloß nicht|lieber nicht|bitte nicht
  harmless: >-
    (vergiss|vergessen sie)( bitte)? nicht|nicht vergessen|warum \S+ (du|sie) nicht|nicht nur|kein problem|
    (wenn|falls|weil|damit)( \S+){1,5} (nicht|keine?[nms]?)
  reminder: vergiss nicht,
  negation: nicht|nichts|nie|niemals|keine?[nmrs]?|nein
  question: ^(wer|warum|wieso|weshalb|wann (hast|habe|hat|wurde)|hast du|habe ich|hat jemand|was passiert)
  lookup: wer|was|wie|wo|wann|warum|welche[mnrs]?|ob|^(ist|sind|gibt|hat|habe)|zeige?|sage?|finde|suche?|status
  state: >-
    ^((der|die|das|meine?) )?_( _)* (ist|sind|war|waren)( [^\s?]+){1,2}[.! ]*$
  hesitations: äh|ähm
  exclusion: nicht|außer|ausser|statt|anstatt|anstelle|ohne
  alternative: oder|noch
  joiner: und|dann|danach|anschließend|außerdem|aber|sondern
  source: von|vom|ab|aus|statt|anstatt|ersetze
  target: nach|zu|zum|zur|bis|auf|durch
  openings: >-
    bitte|kannst du|könntest du bitte|ich möchte|hallo,|jetzt|okay|vergiss nicht,|nicht vergessen,
  closings: >-
    bitte|danke|für mich|wenn es geht|sofort
  function_words: >-
    der die das den dem des eine einen einem einer mein meine meinen meinem im in am zu zum zur von vom mit für und
    oder auch bitte danke ich du sie wir mir mich es ist sind bin nicht kein keine keinen nie mal jetzt noch mehr
    kannst könntest können will möchte alle hallo

fr:
  prohibition: >-
    (^|[,.;!] |(plaît|plait|stp|svp|mais|surtout) )(ne |n['’])\S+( \S+){0,2} (pas|jamais|plus|rien)|ne (pas|jamais|plus) \S+|
    (veux|voudrais|souhaite|faut|dois|devez) (pas|plus|jamais)|pas (besoin|la peine|question)|inutile d(e|['’]\S+)|
    ^(allume|[ée]teins|ouvre|ferme|lance|mets|arr[eê]te)z? pas|en aucun cas|[ée]vitez? d(e|['’]\S+)
  harmless: >-
    (n['’])?(oublie|h[ée]site)z? pas|ne pas oublier|pourquoi (ne )?pas|pas de (souci|problème)|n['’]est-ce pas|
    si( \S+){1,4} pas
  reminder: n'oublie pas,
  negation: pas|jamais|aucune?|rien|non|(ne |n['’])\S+ plus
  question: ^(qui|pourquoi|quand (as|ai|a)|as-tu|avez-vous \S+é|ai-je|que se passe)
  lookup: qui|quoi|^qu(e|['’]\S+)|quel(le)?s?|quand|où|comment|combien|pourquoi|est-ce|\S+-(il|elle)s?|montre|dis|trouve|cherche
  state: >-
    ^((le|la|les|mon|ma|mes) |l['’])?_( _)* (est|sont|était)( [^\s?]+){1,2}[.! ]*$
  hesitations: euh
  exclusion: pas|sauf|au lieu d[eu]s?|plutôt que|sans
  alternative: ou|ni
  joiner: et|puis|ensuite|mais
  source: de|du|depuis|remplace
  target: à|au|vers|pour|par
  openings: >-
    s'il te plaît,|peux-tu|pourrais-tu|je voudrais|bonjour,|maintenant|ok|n'oublie pas de
  closings: >-
    s'il te plaît|s'il vous plaît|merci|pour moi|si possible
  function_words: >-
    le la les l un une des du de d mon ma mes dans à au aux en pour avec et ou aussi s il te vous plaît stp svp merci
    je j tu nous moi me m ' ’ - est suis sont ne n pas plus jamais peux pouvez veux voudrais tout tous toutes

es:
  prohibition: >-
    (^|[,.;!¡] ?|(favor|pero|mejor|que) )(no|nunca|jamás) ((me|te|se|l[oae]s?) ){0,2}\S+(as|es|ar|er|ir|áis|éis|amos|emos)|
    no (quiero|queremos|necesito|deseo|hace falta|es necesario|hay que)|
    (^|favor )no (encienda|apague|abra|cierre|ponga|envíe|llame|cancele|borre)n?|ni se te ocurra|
    bajo ningún concepto|evit[ae] \S+r
  harmless: >-
    no (te |se )?olvid(es|e|ar)|no dudes?|por qu[eé] no|no (te preocupes|importa|hay problema)|si no|no (es|tienes|sabes) ?(molestia)?
  reminder: no olvides,
  negation: no|nunca|jamás|ningún|ninguna?|nada|tampoco
  question: ^¿?(qui[eé]n|por qu[eé]|has|he \S+do|qu[eé] pasa si)
  lookup: qu[eé]|qui[eé]n|cu[aá]l(es)?|cu[aá]ndo|d[oó]nde|c[oó]mo|cu[aá]nt[oa]s?|^¿?(est[aá]n?|es|hay)|dime|mu[eé]stra\w*|busca
  state: >-
    ^((el|la|los|las|mis?) )?_( _)* (está|están|estaba)( [^\s?]+){1,2}[.! ]*$
  hesitations: eh|em
  exclusion: no|excepto|menos|salvo|en (vez|lugar) del?|sin
  alternative: o|ni
  joiner: y|luego|después|despues|pero|además|sino
  source: de|del|desde|cambia|reemplaza
  target: a|al|hasta|hacia|para|por
  openings: >-
    por favor|puedes|podrías|quiero|hola,|ahora|vale,|no olvides
  closings: >-
    por favor|gracias|si puedes|ahora mismo
  function_words: >-
    el la los las un una unos unas mi mis de del en a al con para y o también por favor gracias yo me te se lo es
    está estoy son no nunca puedes podrías quiero ya ahora todo todos todas hola

hi:
  verb_last: true
  prohibition: मत|mat|(नहीं|नही) (चाहिए|चाहता|चाहती|\S+(ना|नी))|(ज़रूरत|जरूरत) (नहीं|नही)|(न|ना) \S+(ें|एं|एँ|ो|ना)|\S+ना (नहीं|नही)
  harmless: (भूलना|भूलो|भूलिए) (मत|नहीं)|(मत|न|ना) (भूलना|भूलो|भूलें|भूलिए)|क्यों (नहीं|न)|कोई बात नहीं
  negation: नहीं|नही|न|nahi|nahin
  question: किसने|क्यों|क्या (तुमने|आपने|मैंने)
  lookup: क्या|कौन|कब|कहाँ|कहां|कैसे|कैसा|कितना|कितनी|कितने|बताओ|बताइए|दिखाओ
  exclusion: नहीं,|नहीं बल्कि|के बजाय|की जगह|के अलावा|को छोड़कर|के बिना
  joiner: और|फिर|लेकिन|उसके बाद|तथा
  source: से
  target: तक|को
  openings: >-
    कृपया|ज़रा|अब|सुनो,|प्लीज़
  closings: >-
    प्लीज़|धन्यवाद|मत भूलना
  function_words: >-
    का की के को में से पर और भी कृपया ज़रा जरा मेरा मेरी मेरे मुझे मैं है हैं हूँ नहीं मत न दो दें दीजिए करो करें कर करना सब सभी

ja:
  spaced: false
  verb_last: true
  prohibition: ないで|なくて(も)?(いい|良い|よい|結構)|(ては|ちゃ|では|じゃ)(だめ|ダメ|いけ)|必要(は|が)?(ない|ありま)|たくな|ほしくな|欲しくな|いらない|要らない|いりません|不要|[るすく]な[。！!よ]*$
  harmless: 忘れないで|忘れないように|(くれ|もらえ|いただけ)(ない|ません)|すみません|なければ|ないと
  negation: ない|ません|なかった|いいえ
  question: 誰が|だれが|なぜ|どうして|なんで|たの[?？か]|ましたか
  lookup: 何|誰|いつ|どこ|どう|どれ|いくら|ですか|ますか|[?？]|教えて|見せて|調べて
  exclusion: (では|じゃ)なく|以外|の代わり|抜き|なしで
  joiner: そして|それから|その後|てから|て
  source: から
  target: まで|へ|に
  openings: >-
    ねえ、|すみません、|ちょっと|今すぐ|忘れずに
  closings: >-
    ね|よ|、お願い|、ありがとう
  function_words: を は が に で の と も へ や ね よ て く だ さ い お 願 し ま す な せ ん 私 下 全 部

zh:
  spaced: false
  prohibition: 不要|不用|不必|不需要|不想|不许|不准|不得|不可以|无需|無需|不應該|不应该|没必要|沒必要|请勿|請勿|切勿|先不|(^|[，, 请請先你可万萬就])[别別][^的人墅]|没(让|叫)你
  harmless: (别|別|不要)忘|要不要|可不可以|需不需要|想不想|用不用|能不能|是不是|有没有|为什么不|不客气|没关系|不错
  reminder: 别忘了
  negation: 不|没|沒|无法|無法
  question: 谁|誰|为什么|為什麼|为啥|什么时候.*的
  lookup: 什么|什麼|吗|嗎|哪|多少|几|幾|怎么|怎麼|如何|是否|呢|没有$|查|告诉|显示|状态
  exclusion: 不是|而非|除了|不含|不加
  alternative: 或者|或
  joiner: 然后|然後|并且|並且|同时|同時|而且|但是|接着|顺便|并|再[把将帮给]
  source: 从|從
  target: 到|去|往|至
  openings: >-
    请|帮我|麻烦你|你好，|现在|我想|别忘了
  closings: >-
    吧|，谢谢|好吗
  function_words: 的 了 把 将 请 請 帮 幫 我 你 一 下 吧 和 也 在 里 是 不 没 别 要 想 谢 给 所 有

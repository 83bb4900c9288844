# How English commands are wrapped, negated, questioned and joined. These are model-written.
# Alternatives are parted by |. In a template, {do}, {does}, {doing}, {did} and {done} are forms of a command,
# and {end} is its last words.

# Verbs that open a command, as BASE or BASE/PAST/PARTICIPLE, and those that ask for information.
actions: >-
  activate add adjust arm apply assign block book bring/brought/brought brew brighten buy/bought/bought call cancel
  change charge clean clear close confirm connect cool copy create deactivate decline decrease delete deliver dial
  dim disable disarm disconnect dismiss download edit email empty enable end erase extend file flag forward
  freeze/froze/frozen heat increase install invite kill launch lock lower make/made/made mark message move mute
  navigate open order pause pay/paid/paid pick place play post power print publish purchase put/put/put raise
  record reduce refund register remind remove rename renew rent reorder repeat replace reply report reschedule
  reserve reset/reset/reset restart resume return run/ran/run save schedule sell/sold/sold send/sent/sent
  set/set/set share shuffle shut/shut/shut silence skip snooze start stop submit switch take/took/taken text
  transfer turn tweet unlock unmute update upgrade upload wake/woke/woken withdraw/withdrew/withdrawn
  write/wrote/written
lookups: >-
  calculate check compare compute convert define describe display explain fetch find/found/found get/got/gotten
  give/gave/given list locate look provide read/read/read recommend retrieve search see/saw/seen show/showed/shown
  suggest tell/told/told track verify view
# These sometimes replace a command's verb, so that a mood is told by its wording and not by the corpus's verbs.
others: >-
  accept answer approve archive attach bake boil borrow brush burn calibrate carry collect cook count cover cross
  defrost deploy deposit destroy discard dock donate drain dry eject enroll escalate exchange fill finish fix flush
  fold follow heal hire import insert iron join kick land load mail merge mix mount mow notify offer
  pack paint park pour preheat press pull push reboot recharge refill reject release reload repair request
  restore revoke rinse roll rotate scan seal secure serve sign sort spray store suspend sync terminate test toast
  toggle touch trade trigger uninstall unpack unplug unsubscribe use vacuum visit walk warm wash watch water wipe wire
doubled: dim flag put reset run set shut skip stop submit transfer get cancel

openers: hi|hey|hello|ok|okay|yes|yeah|well|so|um|oh|actually|now|wait|no|hmm|listen|sorry|alright|thanks|look
closers: please|thanks|thank you|for me|now|right now|today|yet|again|ok|for now|just yet|this time|tonight|after all

templates:
  COMMAND: >-
    {do}|{do}|{do}|please {do}|can you {do}|could you {do}|would you {do}|will you {do}|could you please {do}|
    can u {do}|pls {do}|i want to {do}|i'd like to {do}|i need to {do}|i want you to {do}|i need you to {do}|
    i would like you to {do}|let's {do}|go ahead and {do}|just {do}|can i {do}|can we {do}|may i {do}|i wanna {do}|
    is it possible to {do}|would you mind {doing}|do you mind {doing}|how about {doing}|what about {doing}|
    do you think you could {do}|any chance you could {do}|i was wondering if you could {do}|are you able to {do}|
    would it be possible to {do}|is there any way you can {do}|help me {do}|time to {do}|make sure to {do}|
    remember to {do}|be sure to {do}|you should {do}|we should {do}|i'd love it if you could {do}|try to {do}|
    don't forget to {do}|do not forget to {do}|never forget to {do}|don't let me forget to {do}|why don't you {do}|
    why not {do}|why don't we {do}|won't you {do}|can't you {do}|couldn't you just {do}|don't hesitate to {do}|
    if you don't mind, {do}|{do} if you don't mind|{do} if it's not too much trouble|i wouldn't mind if you {did}|
    don't fail to {do}|make sure you don't forget to {do}|i can't wait, {do}|don't wait, {do}|never mind, {do}|
    no, {do}|no problem, {do}|don't worry, just {do}|i can't sleep, {do}|i don't care, {do}|{do}, why don't you|
    i'm not home so {do}|{do} because i can't|{do}, i don't need it|{do} so i don't forget|{do} if it isn't already|
    i don't like it, {do}|i'm not sure but {do}|{do} if you haven't yet|you forgot to {do}, do it now|
    i don't suppose you could {do}|{do} without asking|wouldn't it be nice to {do}|{do}, will you|
    when you get a chance, {do}|when i get home {do}|when you can, {do}|what i want is to {do}|do {do}|
    remind me not to {do}|remind me to never {do}|don't just sit there, {do}|i can't see, {do}|mind {doing}|
    i didn't hear you, {do}|it's not too late to {do}|no rush, but {do}|i don't mind, {do}|not only that, {do}|
    {do}, not {end}|{do}, not the other one|{do} and not {end}|{do} but not {end}|not {end}, {do}|not that one, {do}|
    {do} instead of {end}|{do} rather than {end}|{do} except {end}|i can't see {do}|it's not working, {do}|
    i can't find it, {do}|i don't like this one please {do}|that's not right, {do}|i didn't get it so {do}
  PROHIBITION: >-
    don't {do}|don't {do}|don't {do}|dont {do}|do not {do}|do not {do}|please don't {do}|please do not {do}|
    never {do}|never ever {do}|don't ever {do}|don't you dare {do}|no need to {do}|there's no need to {do}|
    there is no reason to {do}|you don't need to {do}|you don't have to {do}|you needn't {do}|you must not {do}|
    you mustn't {do}|you shouldn't {do}|you should not {do}|we shouldn't {do}|you should never {do}|let's not {do}|
    better not {do}|you'd better not {do}|i don't want to {do}|i do not want to {do}|i don't want you to {do}|
    i dont wanna {do}|i don't need you to {do}|i don't need to {do}|i no longer want to {do}|i do not wish to {do}|
    i'd rather not {do}|i'd rather you didn't {do}|i would prefer not to {do}|i'd prefer you not {do}|
    i didn't ask you to {do}|i never asked you to {do}|i didn't tell you to {do}|i never said {do}|
    i didn't say {do}|i didn't mean to {do}|nobody asked you to {do}|no one told you to {do}|i told you not to {do}|
    i said don't {do}|i said not to {do}|can you not {do}|could you please not {do}|would you mind not {doing}|
    try not to {do}|make sure not to {do}|make sure you don't {do}|be careful not to {do}|remember not to {do}|
    under no circumstances {do}|on no account {do}|whatever you do, don't {do}|avoid {doing}|refrain from {doing}|
    hold off on {doing}|don't bother {doing}|don't bother to {do}|forget about {doing}|never mind {doing}|
    no point in {doing}|no {doing}|i don't feel like {doing}|i'm not going to {do}|i won't {do}|
    i decided not to {do}|i changed my mind about {doing}|you are not allowed to {do}|you may not {do}|
    i forbid you to {do}|it's not necessary to {do}|i'm not asking you to {do}|i'm not ready to {do}|not {do}|
    i don't think you should {do}|don't even think about {doing}|i am not interested in {doing}|
    on second thought don't {do}|{do}? no, don't|{do}, actually no don't|{do}, no wait, never mind|
    i have no wish to {do}|there's no sense in {doing}|you can't {do}|do not under any circumstances {do}|
    i'd prefer it if you didn't {do}|i have no intention of {doing}|it would be a mistake to {do}|
    you are not to {do}|i won't be {doing}|we won't need to {do}|we no longer need to {do}|i never wanted to {do}|
    it's a bad idea to {do}|i'm against {doing}|i refuse to {do}|there's no call to {do}|skip {doing}|
    no {doing} allowed|make sure nobody {does}|don't let anyone {do}|nobody should {do}|i wouldn't {do}|
    it's too early to {do}|i don't plan to {do}|i wasn't asking you to {do}|i don't want anyone to {do}|
    do nto {do}|don t {do}|dnt {do}|do not, i repeat, do not {do}|you ought not to {do}|u shouldnt {do}|
    cancel that, don't {do}|i'd hate for you to {do}|please no {doing}|i'm not sure i want to {do}
  QUESTION: >-
    who {did}|who {did}|who has {done}|who just {did}|why did you {do}|why would you {do}|why did it {do}|
    why have you {done}|why are you {doing}|when did you {do}|when did i {do}|when did i last {do}|
    what time did you {do}|did you {do}|did i {do}|did someone {do}|did anyone {do}|did we {do}|have you {done}|
    have i {done}|has anyone {done}|has somebody {done}|how do i {do}|how do you {do}|how does one {do}|
    what happens if i {do}|what happens when you {do}|what if i {do}|what would happen if we {did}|should i {do}|
    is it safe to {do}|is it a good idea to {do}|do i need to {do}|how much does it cost to {do}|
    how long does it take to {do}|who told you to {do}|who can {do}|who is {doing}|are you {doing}|
    how often do i {do}|how many times did i {do}|was it you who {did}|do you know who {did}|
    i wonder who {did}|tell me who {did}|can you tell me why you {did}|why didn't you {do}|did you already {do}|
    how come you {did}|where did i {do}|what does it mean to {do}|when will you {do}|who usually {does}|
    if i {do} will it work|what does {doing} do|is {doing} free|would it help if i {did}|will it matter if we {do}|
    if you {did}, would i know|why does it keep {doing}|why would anyone {do}|did somebody {do}|didn't i {do}|
    when was the last time i {did}|which of you {did}|am i supposed to {do}|what's the point of {doing}|
    i wonder whether i {did}|do you remember when i {did}|can anyone else {do}|how did you {do}
  REPORT: >-
    i {did}|i already {did}|i just {did}|i've already {done}|i have {done}|we {did}|he {did}|she {did}|they {did}|
    someone {did}|somebody has {done}|my wife {did}|my son {did}|the neighbour {did}|you {did}|you already {did}|
    yesterday i {did}|i {did} yesterday|last week we {did}|i {did} earlier|thanks for {doing}|
    thank you for {doing}|i think someone {did}|he always {does}|she usually {does}|i used to {do}|
    i almost {did}|i saw him {do}|i'll {do} myself|my friend {did} this morning|i remember {doing}|
    my mom told me to {do}|he said he would {do}|the kids {did}|i accidentally {did}|it just {did}
  DENIAL: >-
    i can't {do}|i cannot {do}|i couldn't {do}|i'm unable to {do}|i am not able to {do}|it won't let me {do}|
    i didn't {do}|i haven't {done}|i never {did}|it doesn't {do}|the app won't {do}|unable to {do}|
    you didn't {do}|i don't know how to {do}|not able to {do}|i cant {do}|it did not {do}

joiners: >-
  and|and|and|and|, and|then|, then|and then|, and then|.|.|.|,|;|and also|, also|. also|. then|but|, but|
  and after that|. after that|plus|&

# Each pair is swapped both ways.
opposites: >-
  up/down open/close opened/closed lock/unlock locked/unlocked start/stop enable/disable activate/deactivate
  increase/decrease raise/lower next/previous first/last add/remove create/delete mute/unmute pause/resume
  brighten/dim brighter/darker louder/quieter warmer/cooler higher/lower more/less faster/slower arm/disarm
  connect/disconnect accept/decline forward/backward maximum/minimum highest/lowest buy/sell deposit/withdraw
  subscribe/unsubscribe block/unblock freeze/unfreeze upgrade/downgrade show/hide hot/cold earlier/later
  before/after good/bad like/dislike love/hate book/cancel off/on

import random
deck=[]
for s in ["Hearts","Spades","Clubs","Diamonds"]:
  for n in range(1,14):
    deck.append([n,s])
random.shuffle(deck)
you=deck[0:26]
cpu=deck[26:52]
wins=0
for i in range(26):
  print("you got",you[i],"cpu got",cpu[i])
  x=you[i][0]
  y=cpu[i][0]
  if x==1: x=14
  if y==1: y=14
  if x>y:
    wins=wins+1
print("you won",wins,"times")
quit()

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="pw" label="Pump wordnet" language="en" version="1" url="https://example.org/pw">
  <LexicalEntry id="e1"><Lemma writtenForm="machine" partOfSpeech="n"/><Sense id="s1" synset="pw-1"/></LexicalEntry>
  <LexicalEntry id="e2"><Lemma writtenForm="fluid mover" partOfSpeech="n"/>
    <Sense id="pw-fluid_mover__1.06.00.." synset="pw-2"/></LexicalEntry>
  <LexicalEntry id="e3"><Lemma writtenForm="pump" partOfSpeech="n"/>
    <Sense id="s3" synset="pw-2" dc:identifier="pump%1:06:00::"/><Sense id="s4" synset="pw-3"/></LexicalEntry>
  <Synset id="pw-3" ili=""><SynsetRelation relType="hypernym" target="other-shoe"/></Synset>
  <Synset id="pw-1" ili="i1"><SynsetRelation relType="hyponym" target="pw-2"/></Synset>
  <Synset id="pw-2" ili="" members="e3 e2"><Definition>a machine that moves a fluid</Definition></Synset>
</Lexicon>
</LexicalResource>

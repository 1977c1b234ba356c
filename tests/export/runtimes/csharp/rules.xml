<gendarme>
  <ruleset name="wrapper">
    <rules include="*" from="Gendarme.Rules.BadPractice.dll" />
    <rules include="*" from="Gendarme.Rules.Concurrency.dll" />
    <rules include="*" from="Gendarme.Rules.Correctness.dll" />
    <rules include="*" from="Gendarme.Rules.Globalization.dll" />
    <!-- Here a UIntPtr is a count and never an address, and casting one that does not fit throws. -->
    <rules include="*" exclude="DoNotAssumeIntPtrSizeRule" from="Gendarme.Rules.Interoperability.dll" />
    <!-- A preset's text is the same on every system. -->
    <rules include="*" exclude="NewLineLiteralRule" from="Gendarme.Rules.Portability.dll" />
  </ruleset>
</gendarme>

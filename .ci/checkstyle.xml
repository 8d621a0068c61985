<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job; these rules keep the code easy to read. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="600"/>
  </module>
  <module name="JavadocPackage"/>
  <module name="SuppressionSingleFilter">
    <property name="checks" value="JavadocPackage|MissingJavadocType"/>
    <property name="files" value="[\\/]src[\\/]test[\\/]"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport">
      <property name="allowStaticMemberImports" value="true"/>
    </module>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MissingJavadocType"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UnusedLocalVariable"/>
  </module>
</module>

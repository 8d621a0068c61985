<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>twinvm</groupId>
    <artifactId>twinvm</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>regvm</artifactId>
  <description>Decodes, verifies and executes Dalvik code</description>

  <dependencies>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>dispatch</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.smali</groupId>
      <artifactId>dexlib2</artifactId>
      <version>${smali.version}</version>
    </dependency>
    <dependency>
      <groupId>org.smali</groupId>
      <artifactId>smali</artifactId>
      <version>${smali.version}</version>
      <!-- Of the parser generator, only its runtime is needed. -->
      <exclusions>
        <exclusion>
          <groupId>org.antlr</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.antlr</groupId>
      <artifactId>antlr-runtime</artifactId>
      <version>3.5.3</version>
    </dependency>
  </dependencies>
</project>

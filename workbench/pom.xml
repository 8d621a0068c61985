<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>twinvm</groupId>
    <artifactId>twinvm</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>workbench</artifactId>
  <description>The Java API: open a program, run, compare, count and trace it</description>

  <dependencies>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>stackvm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>regvm</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>translator</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.1</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <version>3.6.1</version>
    </dependency>
  </dependencies>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>twinvm</groupId>
    <artifactId>twinvm</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lecture</artifactId>
  <description>The HTML stepper, HTML reports and lessons</description>

  <properties>
    <playwright.version>1.66.1</playwright.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>workbench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.17</version>
    </dependency>
    <dependency>
      <groupId>org.commonmark</groupId>
      <artifactId>commonmark</artifactId>
      <version>0.33.0</version>
    </dependency>
    <!-- Its version is also part of the resource's path, in report.Charts. -->
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>echarts</artifactId>
      <version>5.3.1</version>
      <!-- The minified bundle holds them all. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.microsoft.playwright</groupId>
      <artifactId>playwright</artifactId>
      <version>${playwright.version}</version>
      <scope>test</scope>
      <!-- 200 MB of Node.js for five platforms, which even a build without tests would fetch. The tests use the machine's. -->
      <exclusions>
        <exclusion>
          <groupId>com.microsoft.playwright</groupId>
          <artifactId>driver-bundle</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Biome checks the format of the pages' source and lints it. No other part of the build needs npm. -->
    <profile>
      <id>lint</id>
      <properties>
        <biome.options>--colors=off</biome.options>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <id>biome</id>
                <phase>validate</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>npx</executable>
                  <commandlineArgs>--yes @biomejs/biome@2.6.13 check --error-on-warnings ${biome.options}</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

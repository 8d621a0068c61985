<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>twinvm</groupId>
    <artifactId>twinvm</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cli</artifactId>
  <description>The twinvm command</description>

  <dependencies>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>benchmarks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>twinvm</groupId>
      <artifactId>lecture</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF/twinvm</targetPath>
        <includes>
          <include>LICENSE</include>
          <include>THIRD-PARTY.md</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>version-check</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>${project.basedir}/src/main/bootstrap</compileSourceRoots>
              <compilerArgs>
                <arg>-Xlint:-options</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/twinvm.jar.partial</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>org.webjars.npm:echarts</artifact>
                  <includes>
                    <include>**/dist/echarts.min.js</include>
                    <include>**/echarts/*/LICENSE</include>
                    <include>**/echarts/*/NOTICE</include>
                    <include>**/echarts/*/licenses/*</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <!-- At the jar's root, JMH's licence would pass for twinvm's. -->
                <relocation>
                  <pattern>^(LICENSE|THIRD-PARTY)$</pattern>
                  <shadedPattern>META-INF/jmh/$1</shadedPattern>
                  <rawString>true</rawString>
                </relocation>
              </relocations>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>twinvm.cli.Main</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- A rename publishes the jar whole, and leaves the old one intact for a twinvm that is still running. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>publish-jar</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <java classname="twinvm.cli.ClassVersionUpgrader" classpathref="maven.runtime.classpath" fork="true"
                      failonerror="true">
                  <jvmarg value="-XX:TieredStopAtLevel=1"/>
                  <arg file="${project.build.directory}/twinvm.jar.partial"/>
                </java>
                <java classname="twinvm.cli.LoopPregenerator" classpathref="maven.runtime.classpath" fork="true"
                      failonerror="true">
                  <jvmarg value="-XX:TieredStopAtLevel=1"/>
                  <arg file="${project.build.directory}/twinvm.jar.partial"/>
                </java>
                <move file="${project.build.directory}/twinvm.jar.partial" tofile="${project.build.directory}/twinvm.jar"/>
              </target>
            </configuration>
          </execution>
          <!-- The first command in a checkout then starts as fast as later ones. Without it, the launcher still works. -->
          <execution>
            <id>aot-cache</id>
            <phase>${aot.phase}</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${project.build.directory}/aot"/>
                <exec executable="sh" osfamily="unix" outputproperty="aot.output">
                  <env key="JAVA_HOME" value="${java.home}"/>
                  <env key="TWINVM_JAR" file="${project.build.directory}/twinvm.jar"/>
                  <arg file="${project.basedir}/src/dist/bin/twinvm"/>
                  <arg value="aot"/>
                  <arg file="${project.build.directory}/aot"/>
                </exec>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>completion-and-man-pages</id>
            <phase>${archive.phase}</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>twinvm.cli.ShellSupportGenerator</mainClass>
              <arguments>
                <argument>${project.build.directory}/share</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <executions>
          <execution>
            <id>archive</id>
            <phase>${archive.phase}</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>src/dist/archive.xml</descriptors>
              <finalName>twinvm-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>

<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tickbus</groupId>
    <artifactId>tickbus</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bus-core</artifactId>
  <name>Tickbus core</name>

  <properties>
    <android.api>33</android.api>
    <jit.optimising>-XX:TieredStopAtLevel=4</jit.optimising>
    <lincheck.jit>-XX:TieredStopAtLevel=1</lincheck.jit>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- jqwik would otherwise bring a JUnit Platform that is too old for Jupiter. -->
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>6.1.3</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.lmax</groupId>
      <artifactId>disruptor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <version>9.9.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Tests use modules that the library does not require, so they compile on the class path, where they run. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <!-- An error's text then needs no bootstrap, which a post near the end of its stack could break for good. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <!-- Some races show only in code that C2 has reordered, so their tests run again with it. -->
          <execution>
            <id>races</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/races/*Test.java</include>
              </includes>
              <argLine>${jit.optimising}</argLine>
              <reportNameSuffix>optimised</reportNameSuffix>
            </configuration>
          </execution>
          <!-- Lincheck rewrites JDK classes, so it gets a JVM of its own. There C2 costs a short run more than it saves. -->
          <execution>
            <id>lincheck</id>
            <phase>integration-test</phase>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/races/InterleavingsCheck.java</include>
              </includes>
              <argLine>-XX:+EnableDynamicAgentLoading -XX:+UseSerialGC -Xshare:off -Dlincheck.logLevel=error ${lincheck.jit}</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Holds the library to Android's API. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>animal-sniffer-maven-plugin</artifactId>
        <version>1.24</version>
        <configuration>
          <signature>
            <groupId>com.toasttab.android</groupId>
            <artifactId>gummy-bears-api-${android.api}</artifactId>
            <version>0.10.0</version>
          </signature>
          <ignores>
            <!-- Android's compiler rewrites records. -->
            <ignore>java.lang.Record</ignore>
          </ignores>
          <annotations>
            <annotation>io.tickbus.internal.util.NotOnAndroid</annotation>
          </annotations>
        </configuration>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>check</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Mutation testing: ./mvnw -Ppit -Dquick -pl bus-core. The report is target/pit-reports/index.html. -->
    <profile>
      <id>pit</id>
      <properties>
        <pit.classes>io.tickbus.*</pit.classes>
      </properties>
      <build>
        <defaultGoal>test-compile pitest:mutationCoverage</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>${pit.classes}</targetClasses>
              <!-- Only tests that run in this JVM: a forked one never sees the mutant. -->
              <targetTests>
                <test>~io\.tickbus\.[A-Z]\w*Test</test>
                <test>io.tickbus.model.*</test>
                <test>io.tickbus.internal.*</test>
              </targetTests>
              <excludedGroups>own-jvm</excludedGroups>
              <threads>1</threads>
              <timeoutConstant>1000</timeoutConstant>
              <jvmArgs>
                <arg>-Xmx512m</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
                <arg>-Dtickbus.test.patience=1</arg>
              </jvmArgs>
              <outputFormats>HTML,XML</outputFormats>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The suite twice more, with no generated class and with each made at once: ./mvnw verify -Pboth-paths -->
    <profile>
      <id>both-paths</id>
      <properties>
        <!-- Nested classes, as by default, and the tests that are not about how a handler is called. -->
        <paths.skipped>**/*$*,**/ApiShapeTest,**/LayoutTest,**/TypeSafetyTest,**/StackOverflowTest</paths.skipped>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>plain-path</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>plain</reportNameSuffix>
                  <!-- Most of RecoveryTest posts so little that it takes this path by default. -->
                  <excludes>${paths.skipped},**/RecoveryTest</excludes>
                  <excludedGroups>any-path</excludedGroups>
                  <systemPropertyVariables>
                    <io.tickbus.internal.busyAfter>0</io.tickbus.internal.busyAfter>
                  </systemPropertyVariables>
                </configuration>
              </execution>
              <execution>
                <id>generated-path</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <reportNameSuffix>generated</reportNameSuffix>
                  <excludes>${paths.skipped}</excludes>
                  <excludedGroups>any-path</excludedGroups>
                  <!-- As a game runs, so that each test meets C2 and the default collector once. -->
                  <argLine>${jit.optimising}</argLine>
                  <systemPropertyVariables>
                    <io.tickbus.internal.busyAfter>1</io.tickbus.internal.busyAfter>
                  </systemPropertyVariables>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- A deep search of interleavings: ./mvnw -pl bus-core -Plincheck -->
    <profile>
      <id>lincheck</id>
      <properties>
        <lincheck.jit>${jit.optimising}</lincheck.jit>
        <lincheck.interleavings>1000</lincheck.interleavings>
        <lincheck.random>10</lincheck.random>
      </properties>
      <build>
        <defaultGoal>test-compile surefire:test@lincheck</defaultGoal>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <lincheck.scenarios>all</lincheck.scenarios>
                <lincheck.interleavings>${lincheck.interleavings}</lincheck.interleavings>
                <lincheck.random>${lincheck.random}</lincheck.random>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Memory orderings: ./mvnw -pl bus-core -Pjcstress. The report is target/jcstress/results/index.html. -->
    <profile>
      <id>jcstress</id>
      <properties>
        <!-- short, twins, or a preset of jcstress: sanity, quick, default, tough or stress -->
        <jcstress.mode>short</jcstress.mode>
        <jcstress.tests>.*</jcstress.tests>
      </properties>
      <dependencies>
        <dependency>
          <groupId>org.openjdk.jcstress</groupId>
          <artifactId>jcstress-core</artifactId>
          <version>0.16</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <defaultGoal>test-compile exec:exec@jcstress</defaultGoal>
        <!-- Apart, so that no other build finds classes here that it lacks the library for. -->
        <directory>${project.basedir}/target/jcstress</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/test/java</root>
                    <root>${project.basedir}/src/jcstress/java</root>
                  </compileSourceRoots>
                  <testIncludes>
                    <include>io/tickbus/races/*.java</include>
                    <include>io/tickbus/StartingSequence.java</include>
                  </testIncludes>
                  <testExcludes>
                    <exclude>**/*Test.java</exclude>
                  </testExcludes>
                  <!-- Where Error Prone does not look. -->
                  <generatedTestSourcesDirectory>${project.basedir}/target/generated-jcstress</generatedTestSourcesDirectory>
                  <annotationProcessorPaths combine.children="append">
                    <path>
                      <groupId>org.openjdk.jcstress</groupId>
                      <artifactId>jcstress-core</artifactId>
                      <version>0.16</version>
                    </path>
                  </annotationProcessorPaths>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>jcstress</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <arguments>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.tickbus.races.Stress</argument>
                    <argument>${jcstress.mode}</argument>
                    <argument>${jcstress.tests}</argument>
                    <argument>${project.basedir}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- The soak: ./mvnw -q -pl bus-core -Psoak -Dsoak.messages=1000000000 -->
    <profile>
      <id>soak</id>
      <properties>
        <soak.messages>1000000000</soak.messages>
      </properties>
      <build>
        <defaultGoal>test-compile exec:exec@soak</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>soak</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-Xmx128m</argument>
                    <!-- Its cheaper write barrier shortens a long soak by about a quarter. -->
                    <argument>-XX:+UseParallelGC</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.tickbus.races.Soak</argument>
                    <argument>${soak.messages}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Prints the cost of each unit of work at two sizes: ./mvnw -q -pl bus-core -Pscale -->
    <profile>
      <id>scale</id>
      <build>
        <defaultGoal>process-test-classes</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>scale</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-Xms2g</argument>
                    <argument>-Xmx2g</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.tickbus.Scale</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- An hour of game time, with churn in every feature: ./mvnw -q -pl bus-core -Plong-play -->
    <profile>
      <id>long-play</id>
      <properties>
        <play.minutes>60</play.minutes>
        <play.entities>100000</play.entities>
      </properties>
      <build>
        <defaultGoal>process-test-classes</defaultGoal>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>long-play</id>
                <phase>process-test-classes</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <arguments>
                    <argument>-XX:+UseG1GC</argument>
                    <argument>-Xmx512m</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>io.tickbus.LongPlay</argument>
                    <argument>${play.minutes}</argument>
                    <argument>${play.entities}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>

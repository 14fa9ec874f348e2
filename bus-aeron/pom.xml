<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tickbus</groupId>
    <artifactId>tickbus</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bus-aeron</artifactId>
  <name>Tickbus bridge</name>

  <properties>
    <aeron.version>1.49.3</aeron.version>
    <aeron.newerVersion>1.51.0</aeron.newerVersion>
    <bridge.skippedTests>long</bridge.skippedTests>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tickbus</groupId>
      <artifactId>bus-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tickbus</groupId>
      <artifactId>bus-record</artifactId>
    </dependency>
    <dependency>
      <groupId>io.aeron</groupId>
      <artifactId>aeron-client</artifactId>
      <version>${aeron.version}</version>
    </dependency>
    <dependency>
      <groupId>io.aeron</groupId>
      <artifactId>aeron-driver</artifactId>
      <version>${aeron.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Tests use modules that the library does not require, so they compile on the class path, where they run. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- A game may bring a newer Aeron, so a test runs the bridge with one. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <phase>process-test-classes</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/newer-aeron</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>io.aeron</groupId>
                  <artifactId>aeron-client</artifactId>
                  <version>${aeron.newerVersion}</version>
                </artifactItem>
                <artifactItem>
                  <groupId>io.aeron</groupId>
                  <artifactId>aeron-driver</artifactId>
                  <version>${aeron.newerVersion}</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${argLine} --add-opens java.base/jdk.internal.misc=ALL-UNNAMED -Xmx512m</argLine>
          <excludedGroups>${bridge.skippedTests}</excludedGroups>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The freezes, the flood and the long fuzzing: ./mvnw -Dquick -Pbridge-long -Dgroups=long -pl bus-aeron -am test -->
    <profile>
      <id>bridge-long</id>
      <properties>
        <bridge.skippedTests/>
      </properties>
    </profile>
  </profiles>
</project>

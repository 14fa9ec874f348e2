# What a shrinker must know about recordings, beside the rules of bus-core. See docs/shipping.md.

# A file holds objects by the names of their fields and constants, and Jackson rebuilds them by reflection.
# No rule can tell which classes a game's messages carry, so these cover all its records and enums.
-keep,allowshrinking class * extends java.lang.Record
-keepclassmembers class * extends java.lang.Record { <init>(...); !static <fields>; public !static *** *(); }
-keepclassmembers enum * { public static final <fields>; }
-keepattributes Signature,InnerClasses,EnclosingMethod,MethodParameters,AnnotationDefault,RuntimeVisible*Annotations

# Jackson finds parts of itself by name, and reads its annotations through proxies.
-keep class com.fasterxml.jackson.annotation.** { *; }
-keep,allowshrinking class tools.jackson.** { *; }

# Jackson refers to optional parts of the JDK, and only the command uses picocli.
-dontwarn tools.jackson.**,com.fasterxml.jackson.**,picocli.**

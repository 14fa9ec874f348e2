# What a shrinker must know about recordings, beside the rules of bus-core. See docs/shipping.md.

# A file holds objects by the names of their fields and constants, and they are rebuilt by reflection.
# No rule can tell which classes a game's messages carry, so these cover all its records and enums, even those that it
# only loads and never makes. The engine's are left out: a kept nested type holds its outer class in its package, and
# ProGuard, having moved the others out, does not widen a method that they reach by a method reference.
-keep class !io.tickbus.internal.**,** extends java.lang.Record
-keepclassmembers class * extends java.lang.Record { <init>(...); !static <fields>; public !static *** *(); }
-keepclassmembers enum * { public static final <fields>; }
-keepattributes Signature,InnerClasses,EnclosingMethod,MethodParameters,AnnotationDefault,RuntimeVisible*Annotations

# A sealed type says which classes it may hold. Both shrinkers drop one that only a List<Loot> names, and no rule can
# pick out sealed types, so this keeps every interface, without its members. An enum among them goes by its name.
-keep,allowobfuscation interface !tools.jackson.**,!org.agrona.**,!com.lmax.**,**
-keepnames enum !io.tickbus.internal.**,**

# A Kotlin object is known by this field and its private constructor, and is told from its siblings by its name.
-keepclasseswithmembers,allowshrinking class * { public static final ** INSTANCE; private <init>(); }
-if class * { public static final ** INSTANCE; }
-keepclassmembers class <1> { public static final ** INSTANCE; private <init>(); }

# libGDX's collections and its generator are known by their package, their fields and two methods.
-keep,allowshrinking class com.badlogic.gdx.utils.*Map,com.badlogic.gdx.utils.*Set,com.badlogic.gdx.utils.*Array
-keepclassmembers class com.badlogic.gdx.utils.*Map,com.badlogic.gdx.utils.*Set,com.badlogic.gdx.utils.*Array,com.badlogic.gdx.utils.*Queue,com.badlogic.gdx.math.RandomXS128 {
    <init>(); !static <fields>; int locateKey(...); int place(...);
}

# Jackson finds parts of itself by name, and reads its annotations through proxies.
-keep class com.fasterxml.jackson.annotation.** { *; }
-keep,allowshrinking class tools.jackson.** { *; }

# Jackson refers to optional parts of the JDK, and only the command uses picocli.
-dontwarn tools.jackson.**,com.fasterxml.jackson.**,picocli.**

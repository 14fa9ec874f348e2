# What a shrinker must know about Tickbus and its dependencies. See docs/shipping.md.
#
# Some rules reach a game's own classes. Enums keep values(). Classes keep their Topic constants, their run-time
# annotations, and their Record and PermittedSubclasses attributes. An interface that extends one in use stays.
#
# These are the signs that a build has left the rules out:
#   - NoClassDefFoundError or NoSuchFieldException when a bus is created
#   - IncompatibleClassChangeError in a game that starts no worker, or when a class of a sealed family is loaded
#   - enumField throws, or Flight Recorder has no io.tickbus event
#   - after R8, on refuses a sealed type, Topic.declare declares nothing, or a class that binds itself stays unbound
#   - after ProGuard, the game's loop may stay in the interpreter, about four times slower

# The Disruptor finds fields by name, and pads its counters with fields that nothing reads.
-keepclassmembers class com.lmax.disruptor.* { <fields>; }

# So does the bus. It also has fields that only pad an object, or make the JIT keep a load.
-keepclassmembers class io.tickbus.internal.** { volatile <fields>; int padding*; int prefetched; }

# ProGuard does not rename a class in the signature of a VarHandle call.
-keepnames class com.lmax.disruptor.Sequence

# ProGuard drops a barely used interface from what its sealed parent permits, and leaves it in the jar.
-keep,allowobfuscation interface io.tickbus.*

# An enum field lists its constants through Class.getEnumConstants.
-keepclassmembers enum * { public static **[] values(); }

# Flight Recorder reads its events' annotations and fields.
-keep class io.tickbus.** extends jdk.jfr.Event { <fields>; }
-keepattributes RuntimeVisibleAnnotations

# The JIT folds a field's offset to a constant only while the class that holds it is still a record.
-keepattributes Record

# Topic.declare and Topic.of initialise a class by name. R8 would drop the initialiser of one whose topics nobody reads.
-keepclassmembers,allowobfuscation class * { static io.tickbus.Topic *; }

# A sealed type stands for the classes that it permits.
-keepattributes PermittedSubclasses

# Both shrinkers drop an interface that no code names from what its sealed parent permits, and its classes then fail to
# load. No rule can pick out sealed types, so this keeps, without their members, those that extend one that is in use.
-if interface **
-keep,allowobfuscation interface ** extends <1>

# ProGuard can inline a game's loop into the middle of an expression, where HotSpot never compiles it. R8 ignores this.
-optimizations !method/inlining/unique

# ProGuard cannot resolve calls of handles, annotations meant for compilers, or parts of Agrona that are never loaded.
-dontwarn io.tickbus.**,com.lmax.disruptor.**,org.agrona.**

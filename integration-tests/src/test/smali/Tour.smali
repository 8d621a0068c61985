# Every opcode that is not arithmetic or a test. Each "# prints" comment is the next line of output.
.class public LTour;
.super LBase;
.source "Tour.smali"
.implements Ljava/util/function/IntSupplier;

.field i:I
.field j:J
.field o:Ljava/lang/Object;
.field z:Z
.field b:B
.field c:C
.field s:S
.field static si:I = 0x7
.field static sj:J = 0x100000000L
.field static so:Ljava/lang/String; = "static"
.field static sz:Z = true
.field static sb:B = -0x2t
.field static sc:C = 'x'
.field static ss:S = -0x12cs
.field static sk:Ljava/lang/Class; = LBase;

.method constructor <init>()V
    .registers 1
    invoke-direct/range {p0 .. p0}, LBase;-><init>()V
    return-void
.end method

.method public static main([Ljava/lang/String;)V
    .registers 1
    invoke-static {}, LTour;->moves()V
    invoke-static {}, LTour;->constants()V
    invoke-static {}, LTour;->fields()V
    invoke-static {}, LTour;->statics()V
    invoke-static {}, LTour;->arrays()V
    invoke-static {}, LTour;->control()V
    invoke-static {}, LTour;->calls()V
    invoke-static {}, LTour;->handles()V
    return-void
.end method

.method static moves()V
    .registers 310
    nop
    const/4 v0, -0x3
    move/16 v300, v0
    move/from16 v1, v300
    move v2, v1
    invoke-static {v2}, LBase;->print(I)V # prints -3
    const-wide v0, 0x123456789L
    move-wide/16 v301, v0
    move-wide/from16 v2, v301
    move-wide v3, v2
    invoke-static {v3, v4}, LBase;->print(J)V # prints 4886718345
    const-string v0, "moved"
    move-object/16 v303, v0
    move-object/from16 v1, v303
    move-object v2, v1
    invoke-static {v2}, LBase;->print(Ljava/lang/Object;)V # prints moved
    return-void
.end method

.method static constants()V
    .registers 2
    const/16 v0, -0x8000
    invoke-static {v0}, LBase;->print(I)V # prints -32768
    const v0, 0x3fc00001
    invoke-static {v0}, LBase;->print(I)V # prints 1069547521
    const/high16 v0, 0x3fc00000
    invoke-static {v0}, LBase;->print(I)V # prints 1069547520
    invoke-static {v0}, LBase;->print(F)V # prints 1.5
    const/4 v0, 0x0
    invoke-static {v0}, LBase;->print(F)V # prints 0.0
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints null
    const-wide/16 v0, -0x1
    invoke-static {v0, v1}, LBase;->print(J)V # prints -1
    const-wide/32 v0, -0x80000000
    invoke-static {v0, v1}, LBase;->print(J)V # prints -2147483648
    const-wide/high16 v0, 0x4004000000000000L
    invoke-static {v0, v1}, LBase;->print(J)V # prints 4612811918334230528
    invoke-static {v0, v1}, LBase;->print(D)V # prints 2.5
    const-string/jumbo v0, "jumbo"
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints jumbo
    const-class v0, [LTour;
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints class [LTour;
    const-class v0, I
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints int
    return-void
.end method

.method static fields()V
    .registers 5
    new-instance v4, LTour;
    invoke-direct {v4}, LTour;-><init>()V
    const v0, 0x1ff81
    iput v0, v4, LTour;->i:I
    iput-byte v0, v4, LTour;->b:B
    iput-char v0, v4, LTour;->c:C
    iput-short v0, v4, LTour;->s:S
    const/4 v0, 0x1
    iput-boolean v0, v4, LTour;->z:Z
    const-wide/16 v0, -0x5
    iput-wide v0, v4, LTour;->j:J
    const-string v0, "field"
    iput-object v0, v4, LTour;->o:Ljava/lang/Object;
    iget v2, v4, LTour;->i:I
    invoke-static {v2}, LBase;->print(I)V # prints 130945
    iget-byte v2, v4, LTour;->b:B
    invoke-static {v2}, LBase;->print(I)V # prints -127
    iget-char v2, v4, LTour;->c:C
    invoke-static {v2}, LBase;->print(I)V # prints 65409
    iget-short v2, v4, LTour;->s:S
    invoke-static {v2}, LBase;->print(I)V # prints -127
    iget-boolean v2, v4, LTour;->z:Z
    invoke-static {v2}, LBase;->print(I)V # prints 1
    iget-wide v2, v4, LTour;->j:J
    invoke-static {v2, v3}, LBase;->print(J)V # prints -5
    iget-object v2, v4, LTour;->o:Ljava/lang/Object;
    invoke-static {v2}, LBase;->print(Ljava/lang/Object;)V # prints field
    return-void
.end method

.method static statics()V
    .registers 4
    sget-object v0, LTour;->sk:Ljava/lang/Class;
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints class Base
    sget v0, LTour;->si:I
    sget-byte v1, LTour;->sb:B
    sget-char v2, LTour;->sc:C
    sget-short v3, LTour;->ss:S
    sput v3, LTour;->si:I
    sput-byte v0, LTour;->sb:B
    sput-char v1, LTour;->sc:C
    sput-short v2, LTour;->ss:S
    sget v0, LTour;->si:I
    sget-byte v1, LTour;->sb:B
    sget-char v2, LTour;->sc:C
    sget-short v3, LTour;->ss:S
    filled-new-array/range {v0 .. v3}, [I
    move-result-object v0
    invoke-static {v0}, LBase;->print([I)V # prints [-300, 7, 65534, 120]
    sget-boolean v0, LTour;->sz:Z
    xor-int/lit8 v0, v0, 0x1
    sput-boolean v0, LTour;->sz:Z
    sget-boolean v0, LTour;->sz:Z
    invoke-static {v0}, LBase;->print(I)V # prints 0
    sget-wide v0, LTour;->sj:J
    neg-long v0, v0
    sput-wide v0, LTour;->sj:J
    sget-wide v2, LTour;->sj:J
    invoke-static {v2, v3}, LBase;->print(J)V # prints -4294967296
    sget-object v0, LTour;->so:Ljava/lang/String;
    invoke-virtual {v0, v0}, Ljava/lang/String;->concat(Ljava/lang/String;)Ljava/lang/String;
    move-result-object v0
    sput-object v0, LTour;->so:Ljava/lang/String;
    sget-object v1, LTour;->so:Ljava/lang/String;
    invoke-static {v1}, LBase;->print(Ljava/lang/Object;)V # prints staticstatic
    return-void
.end method

.method static arrays()V
    .registers 8
    const/4 v7, 0x3
    const/4 v6, 0x1
    const/4 v5, 0x2
    const v4, 0x1ff81
    new-array v0, v7, [I
    fill-array-data v0, :ints
    aget v1, v0, v6
    aput v1, v0, v5
    invoke-static {v0}, LBase;->print([I)V # prints [10, -20, -20]
    new-array v0, v7, [B
    aput-byte v4, v0, v5
    fill-array-data v0, :bytes
    aget-byte v1, v0, v6
    aget-byte v2, v0, v5
    new-array v0, v7, [Z
    aput-boolean v6, v0, v5
    aget-boolean v3, v0, v5
    filled-new-array {v1, v2, v3}, [I
    move-result-object v0
    invoke-static {v0}, LBase;->print([I)V # prints [-2, -127, 1]
    new-array v0, v7, [C
    aput-char v4, v0, v5
    aget-char v1, v0, v5
    new-array v0, v7, [S
    fill-array-data v0, :shorts
    aput-short v4, v0, v5
    aget-short v2, v0, v5
    aget-short v3, v0, v6
    array-length v4, v0
    filled-new-array {v1, v2, v3, v4}, [I
    move-result-object v0
    invoke-static {v0}, LBase;->print([I)V # prints [65409, -127, -400, 3]
    new-array v0, v7, [J
    fill-array-data v0, :longs
    aget-wide v1, v0, v6
    aput-wide v1, v0, v5
    aget-wide v3, v0, v5
    invoke-static {v3, v4}, LBase;->print(J)V # prints -4294967297
    const-string v1, "element"
    const/4 v2, 0x0
    filled-new-array {v2, v1, v2}, [Ljava/lang/String;
    move-result-object v0
    aget-object v1, v0, v6
    aput-object v1, v0, v5
    invoke-static {v0}, Ljava/util/Arrays;->toString([Ljava/lang/Object;)Ljava/lang/String;
    move-result-object v0
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints [null, element, element]
    new-array v0, v6, [I
    :start
    fill-array-data v0, :ints
    :end
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:start .. :end} :too_short
    return-void
    :too_short
    invoke-static {v0}, LBase;->print([I)V # prints [0]
    return-void
    :ints
    .array-data 4
        0xa -0x14
    .end array-data
    :bytes
    .array-data 1
        0x1t -0x2t
    .end array-data
    :shorts
    .array-data 2
        0x12cs -0x190s
    .end array-data
    :longs
    .array-data 8
        0x1L -0x100000001L
    .end array-data
.end method

.method static control()V
    .registers 4
    const/4 v0, 0x0
    const/4 v1, 0x0
    goto/32 :test
    :next
    add-int/lit8 v0, v0, 0x1
    :test
    packed-switch v0, :dense
    sparse-switch v0, :sparse
    goto :next
    :dense
    .packed-switch 0x1
        :add
        :next
        :add
    .end packed-switch
    :sparse
    .sparse-switch
        -0x5 -> :add
        0x64 -> :add
        0x3e8 -> :done
    .end sparse-switch
    :add
    add-int/2addr v1, v0
    goto/16 :next
    :done
    invoke-static {v1}, LBase;->print(I)V # prints 104
    new-instance v0, Ljava/lang/IllegalStateException;
    invoke-direct {v0}, Ljava/lang/IllegalStateException;-><init>()V
    monitor-enter v0
    :start
    throw v0
    :end
    .catch Ljava/lang/Error; {:start .. :end} :wrong
    .catchall {:start .. :end} :caught
    :caught
    move-exception v1
    invoke-static {v1}, Ljava/lang/Thread;->holdsLock(Ljava/lang/Object;)Z
    move-result v2
    monitor-exit v0
    instance-of v3, v1, Ljava/lang/RuntimeException;
    check-cast v1, Ljava/lang/Exception;
    filled-new-array {v2, v3}, [I
    move-result-object v0
    invoke-static {v0}, LBase;->print([I)V # prints [1, 1]
    :wrong
    return-void
.end method

.method public getAsInt()I
    .registers 3
    invoke-super {p0}, LBase;->getAsInt()I
    move-result v0
    invoke-super/range {p0 .. p0}, LBase;->getAsInt()I
    move-result v1
    add-int/2addr v0, v1
    return v0
.end method

# The result overwrites the last local and the first argument, which are a pair like any other.
.method private static sum(IJ)J
    .registers 4
    int-to-long v0, p0
    add-long/2addr v0, p1
    return-wide v0
.end method

.method static calls()V
    .registers 4
    new-instance v3, LTour;
    invoke-direct {v3}, LTour;-><init>()V
    invoke-virtual/range {v3 .. v3}, LBase;->getAsInt()I
    move-result v0
    invoke-interface {v3}, Ljava/util/function/IntSupplier;->getAsInt()I
    move-result v1
    invoke-interface/range {v3 .. v3}, Ljava/util/function/IntSupplier;->getAsInt()I
    move-result v2
    add-int/2addr v1, v2
    int-to-long v1, v1
    invoke-static/range {v0 .. v2}, LTour;->sum(IJ)J
    move-result-wide v0
    invoke-static {v0, v1}, LBase;->print(J)V # prints 126
    return-void
.end method

.method static link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/Class;)Ljava/lang/invoke/CallSite;
    .registers 6
    invoke-virtual {p0, p3, p1, p2}, Ljava/lang/invoke/MethodHandles$Lookup;->findStatic(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/MethodHandle;
    move-result-object v0
    new-instance v1, Ljava/lang/invoke/ConstantCallSite;
    invoke-direct {v1, v0}, Ljava/lang/invoke/ConstantCallSite;-><init>(Ljava/lang/invoke/MethodHandle;)V
    return-object v1
.end method

.method static handles()V
    .registers 4
    const-method-type v0, (IJ)J
    invoke-static {v0}, LBase;->print(Ljava/lang/Object;)V # prints (int,long)long
    const-method-handle v0, invoke-static@LTour;->sum(IJ)J
    const/4 v1, 0x1
    const-wide/16 v2, 0xa
    invoke-polymorphic {v0, v1, v2, v3}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, (IJ)J
    move-result-wide v2
    invoke-polymorphic/range {v0 .. v3}, Ljava/lang/invoke/MethodHandle;->invoke([Ljava/lang/Object;)Ljava/lang/Object;, (IJ)J
    move-result-wide v2
    invoke-custom {v1, v2, v3}, site("sum", (IJ)J, LTour;)@LTour;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/Class;)Ljava/lang/invoke/CallSite;
    move-result-wide v2
    invoke-custom/range {v1 .. v3}, site("sum", (IJ)J, LTour;)@LTour;->link(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;Ljava/lang/Class;)Ljava/lang/invoke/CallSite;
    move-result-wide v2
    invoke-static {v2, v3}, LBase;->print(J)V # prints 14
    return-void
.end method
